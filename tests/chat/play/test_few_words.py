"""These tests check that a table says little, and keeps its buttons in their places."""

import re

import pytest

from bot.chat.play.messages.proof import proof_message
from bot.engine.rules import Variants
from bot.engine.table.terms import Limits
from bot.preferences import Look
from bot.store.rounds import records
from tests.chat.club import BLACKJACK, LOSE, SIXTEEN, nodes
from tests.chat.play.table_room import table_room
from tests.chat.play.table_scenes import rehearse
from tests.chat.reading import nodes_of, words
from tests.chat.shortcuts import put_off_drawing
from tests.scenes import SCENES
from tests.store.games import HERE

room = pytest.fixture(table_room)
rehearsal = pytest.fixture(rehearse)


@pytest.fixture
def felt(room):
    room.look = Look.FELT


def rows(parts):
    """List the labels of the buttons among a message's parts, row by row."""
    return [[button["label"] for button in node["components"]] for node in parts if node["type"] == 1]


def check_quiet(parts):
    """Check that a table has two lines above its picture, one at most below, and 25 words at most in all."""
    above, *blocks_below = [node["content"].splitlines() for node in parts if node["type"] == 10]
    below = [line for block in blocks_below for line in block]
    labels = [label for row in rows(parts) for label in row]
    said = " ".join([*above, *below, *labels])
    counted = [word for word in said.split() if re.search(r"\w", word)]
    assert len(above) == 2, said
    assert len(below) <= 1, said
    assert len(counted) <= 25, said


@pytest.mark.parametrize("scene", ["ten_alone", "alone", "extremes", "time_up"])
async def test_a_lone_table_has_two_lines_above_one_below_and_25_words_at_most(rehearsal, scene):
    checked = 0
    async for name, message in SCENES[scene](rehearsal):
        if message.files and name not in ("alone-lobby", "alone-podium", "crowded"):
            check_quiet(nodes_of(message))
            checked += 1
    assert checked


@pytest.mark.parametrize("scene", ["feats", "own"])
async def test_a_lone_table_is_as_quiet_in_discord(club, monkeypatch, scene):
    put_off_drawing(monkeypatch)
    await club.choose_look(Look.FELT)
    checked = 0
    async for name, message in SCENES[scene](club):
        if message.attachments and name != "own-end":
            check_quiet(nodes(message))
            checked += 1
    assert checked


@pytest.mark.usefixtures("felt")
async def test_the_last_ranked_round_and_a_refill_together_are_as_quiet(room):
    await room.change_settings(rounds_a_day=1)
    await room.change_settings(limits=Limits(pile=3))
    room.stack(LOSE)
    await room.deal(room.ann, stake=3)
    await room.tap(room.ann, "Stand")
    check_quiet(nodes_of(room.table))
    assert "fresh pile 3" in room.text
    assert "Ranked rounds return" in room.text


@pytest.mark.parametrize("hints", [True, False])
@pytest.mark.usefixtures("felt")
async def test_hit_and_stand_keep_their_places_whatever_else_is_on_offer(room, hints):
    await room.gather(room.ann, cards="8s 6h 8d Tc 3h Ks 2s 9d", hints=hints, variants=Variants(surrender=True))
    for label in ("Split", "Hit", "Stand", "Stand"):
        first_row, _second_row = rows(nodes_of(room.table))
        assert first_row[:2] == ["Hit", "Stand"]
        await room.tap(room.ann, label)
    assert rows(nodes_of(room.table)) == [["Stake 1", "2", "3", "Leave"]]


@pytest.mark.usefixtures("felt")
async def test_a_stick_that_is_not_yet_allowed_is_greyed_in_its_place(room):
    room.stack("5s Th 6s 7h")
    await room.deal(room.ann, rules="pontoon", stake=1)
    assert rows(nodes_of(room.table))[0][:3] == ["Twist", "Stick", "Buy"]
    assert room.buttons == ["Twist", "Buy"]


@pytest.mark.usefixtures("felt")
async def test_the_rules_are_named_in_the_first_round_alone(room):
    room.stack(SIXTEEN, SIXTEEN)
    await room.deal(room.ann)
    assert room.text.startswith("-# Home rules · round 1 · ranked\n")
    await room.tap(room.ann, "Stand")
    await room.tap(room.ann, "Stake 1")
    assert room.text.startswith("-# round 2\n")


@pytest.mark.usefixtures("felt")
async def test_points_shows_no_fingerprint_and_its_proof_claims_none(room):
    await room.gather(room.ann, cards=BLACKJACK, rules="points")
    assert "huffle" not in room.text
    record = await records.find(room.db, HERE.guild, room.ann.id, room.view().version.table, None)
    proof = words(proof_message(record, room.emojis.writer(room.look)))
    assert "The cards check" in proof
    assert "table" not in proof


@pytest.mark.usefixtures("felt")
async def test_a_shared_table_says_once_who_has_no_ranked_rounds_left(room):
    await room.change_settings(rounds_a_day=1)
    await room.gather(room.ann, room.bo, cards="Ts Th Kh 7d 7c Qc")
    said = []
    for _ in range(3):
        said.append(room.text)
        room.stack("Ts Th Kh 7d 7c Qc")
        for label in ("Stand", "Stake 1"):
            await room.tap(room.ann, label)
            await room.tap(room.bo, label)
    first, second, third = said
    assert "no ranked rounds left" not in first
    assert "no ranked rounds left" in second
    assert "no ranked rounds left" not in third


@pytest.mark.usefixtures("felt")
async def test_someone_alone_who_stakes_ahead_is_told_of_the_deal_to_come(room):
    room.stack(SIXTEEN, SIXTEEN)
    for _ in range(2):
        await room.deal(room.ann)
    assert room.text.startswith("-# In the next round: Ann\n")
    await room.tap(room.ann, "Stand")
    assert room.text.startswith("Dealing <t:")
    check_quiet(nodes_of(room.table))


async def test_a_remark_takes_the_first_line_of_a_lone_table(club):
    await club.choose_look(Look.FELT)
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", alone=True)
    brought_back = await club.slash(club.ann, "deal")
    check_quiet(nodes(brought_back.response))
