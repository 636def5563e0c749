"""These tests check that a table says little, and keeps its buttons in their places."""

import re

import pytest

from bot.preferences import Look
from tests.chat.club import BLACKJACK, LOSE, SIXTEEN, nodes
from tests.scenes import SCENES


@pytest.fixture(autouse=True)
async def felt(club):
    await club.choose_look(Look.FELT)


def rows(message):
    """List the labels of a message's buttons, row by row."""
    return [[button["label"] for button in node["components"]] for node in nodes(message) if node["type"] == 1]


def check_quiet(message):
    """Check that a table has two lines above its picture, one at most below, and 25 words at most in all."""
    above, *blocks_below = [node["content"].splitlines() for node in nodes(message) if node["type"] == 10]
    below = [line for block in blocks_below for line in block]
    labels = [label for row in rows(message) for label in row]
    said = " ".join([*above, *below, *labels])
    words = [word for word in said.split() if re.search(r"\w", word)]
    assert len(above) == 2, said
    assert len(below) <= 1, said
    assert len(words) <= 25, said


@pytest.mark.parametrize("scene", ["ten_alone", "alone", "feats", "own", "extremes", "time_up"])
async def test_a_lone_table_has_two_lines_above_one_below_and_25_words_at_most(club, scene):
    checked = 0
    async for name, message in SCENES[scene](club):
        if message.attachments and name not in ("alone-lobby", "alone-podium", "own-end", "crowded"):
            check_quiet(message)
            checked += 1
    assert checked


async def test_the_last_ranked_round_and_a_refill_together_are_as_quiet(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=1)
    await club.slash(club.admin, "settings table", pile=3)
    club.stack(LOSE)
    await club.slash(club.ann, "deal", stake=3)
    await club.tap(club.ann, "Stand")
    check_quiet(club.table)
    assert "fresh pile 3" in club.text
    assert "Ranked rounds return" in club.text


@pytest.mark.parametrize("hints", [True, False])
async def test_hit_and_stand_keep_their_places_whatever_else_is_on_offer(club, hints):
    await club.gather(club.ann, cards="8s 6h 8d Tc 3h Ks 2s 9d", hints=hints, surrender=True)
    for label in ("Split", "Hit", "Stand", "Stand"):
        first_row, _second_row = rows(club.table)
        assert first_row[:2] == ["Hit", "Stand"]
        await club.tap(club.ann, label)
    assert rows(club.table) == [["Stake 1", "2", "3", "Leave"]]


async def test_a_stick_that_is_not_yet_allowed_is_greyed_in_its_place(club):
    club.stack("5s Th 6s 7h")
    await club.slash(club.ann, "deal", rules="pontoon", stake=1)
    assert rows(club.table)[0][:3] == ["Twist", "Stick", "Buy"]
    assert club.buttons == ["Twist", "Buy"]


async def test_the_rules_are_named_in_the_first_round_alone(club):
    club.stack(SIXTEEN, SIXTEEN)
    await club.slash(club.ann, "deal")
    assert club.text.startswith("-# Home rules · round 1 · ranked\n")
    await club.tap(club.ann, "Stand")
    await club.tap(club.ann, "Stake 1")
    assert club.text.startswith("-# round 2\n")


async def test_points_shows_no_fingerprint_and_its_proof_claims_none(club):
    await club.gather(club.ann, cards=BLACKJACK, rules="points")
    assert "huffle" not in club.text
    proof = await club.says(club.ann, "verify")
    assert "The cards check" in proof
    assert "table" not in proof


async def test_a_shared_table_says_once_who_has_no_ranked_rounds_left(club):
    await club.slash(club.admin, "settings ranked", rounds_a_day=1)
    await club.gather(club.ann, club.bo, cards="Ts Th Kh 7d 7c Qc")
    said = []
    for _ in range(3):
        said.append(club.text)
        club.stack("Ts Th Kh 7d 7c Qc")
        for label in ("Stand", "Stake 1"):
            await club.tap(club.ann, label)
            await club.tap(club.bo, label)
    first, second, third = said
    assert "no ranked rounds left" not in first
    assert "no ranked rounds left" in second
    assert "no ranked rounds left" not in third


async def test_someone_alone_who_stakes_ahead_is_told_of_the_deal_to_come(club):
    club.stack(SIXTEEN, SIXTEEN)
    club.env.hurry()
    for _ in range(2):
        await club.slash(club.ann, "deal")
    assert club.text.startswith("-# In the next round: Ann\n")
    await club.tap(club.ann, "Stand")
    assert club.text.startswith("Dealing <t:")
    check_quiet(club.table)


async def test_a_remark_takes_the_first_line_of_a_lone_table(club):
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal", alone=True)
    check_quiet((await club.slash(club.ann, "deal")).response)
