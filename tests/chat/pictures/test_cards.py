import re
from functools import cache
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.chat.gateway import emojis
from bot.chat.kit.card_emojis import EMOJI_NAMES
from bot.chat.kit.rendering import render
from bot.chat.pictures.cards import draw_card
from bot.chat.pictures.felt.plan import plan
from bot.chat.pictures.felt.table import draw_table
from bot.engine.cards import DECK, FACE_DOWN
from bot.language.phrases import ENGLISH
from bot.sessions.advisor import Advisor
from tests.chat.club import SIXTEEN, open_club
from tests.chat.play.table_room import table_room
from tests.rig.messages import V2, check, walk
from tests.store.games import HERE
from tests.virtual_time import skipping_waits

room = pytest.fixture(table_room)

drawn_once = cache(draw_card)
EMOJI = r"<:(\w\w):\d+>"
SNOWFLAKE = 1_456_000_000_000_000_000
"""This is as long as the id that Discord gives an emoji."""


@pytest.fixture
async def club(db, db_path, stack, monkeypatch):
    monkeypatch.setattr(emojis, "draw_card", drawn_once)
    with skipping_waits():
        async with open_club(db, db_path, stack, emojis=True) as opened:
            yield opened


def test_there_are_53_different_pictures_within_discords_limits():
    pictures = {drawn_once(card) for card in (*DECK, FACE_DOWN)}
    assert len(pictures) == 53
    assert {Image.open(BytesIO(png)).size for png in pictures} == {(128, 128)}
    assert max(len(png) for png in pictures) < 256 * 1024


@pytest.mark.parametrize("pair", ["sh", "sd", "sc", "hd", "hc", "dc"])
def test_suits_differ_in_shape_alone_at_emoji_size(pair):
    def ink(suit):
        """Return a mask of the pixels that are dark, whether red or black, in a suit's ace at an emoji's size."""
        ace = Image.open(BytesIO(draw_card(f"A{suit}"))).convert("RGB")
        small = ace.resize((22, 22), Image.Resampling.LANCZOS)
        return small.getchannel("G").point(lambda level: level < 140)

    first, second = pair
    difference = ImageChops.difference(ink(first), ink(second))
    (differing_pixels,) = ImageStat.Stat(difference).sum
    assert differing_pixels >= 10


async def test_cards_are_uploaded_once_and_then_used(club):
    await club.restart()
    assert len(club.requests("POST", "/emojis")) == 53
    club.stack(SIXTEEN)
    await club.slash(club.ann, "deal")
    assert re.findall(EMOJI, club.text) == ["Kh", "xx", "Ts", "6d"]


async def test_when_uploads_are_refused_those_uploaded_are_used_and_the_rest_follow(club):
    uploaded = club.env.backend.application_emojis
    for lost in list(uploaded)[-3:]:
        del uploaded[lost]
    club.env.inject_error("POST", "*/emojis", status=400, code=30008)
    await club.restart()
    club.stack("Ts Kh Qc 9c")
    await club.slash(club.ann, "deal")
    assert "`10♠` `Q♣`" in club.text
    assert re.findall(EMOJI, club.text) == ["Kh", "xx"]
    await club.wait(11)
    await club.tap(club.ann, "Stand")
    assert re.findall(EMOJI, club.text) == ["Kh", "9c", "Ts", "Qc"]
    assert len(club.requests("POST", "/emojis")) == 53 + 1 + 3


async def as_sent(message):
    """Return the text of a message once it has been made to fit, having checked it against Discord's limits."""
    rendered = await render(message, ENGLISH)
    check({"components": rendered.parts, "flags": V2, "content": "", "embeds": []})
    return "\n".join(node["content"] for node in walk(rendered.parts) if node["type"] == 10)


@pytest.mark.parametrize("hits", [0, 3])
async def test_seven_seats_of_five_hands_fit_with_nothing_missing(room, hits):
    room.emojis.uploaded = {card: f"<:{name}:{SNOWFLAKE}>" for card, name in EMOJI_NAMES.items()}
    people = [room.member(f"{number}" + "_" * 31) for number in range(7)]
    deal = "2s " * 7 + "9c " + "2h " * 7 + "8c "
    draws_of_a_seat = "2d " * 8 + "3c " * 5 * hits
    await room.gather(*people, cards=deal + draws_of_a_seat * 7, rules="fun21", rounds=1)
    moves_of_a_hand = ["hit"] * hits if hits else ["stand"]
    for person in people:
        for move in ["split"] * 4 + moves_of_a_hand * 5:
            await as_sent(room.table)
            await room.play(person, move)
    advisor = Advisor(room.db, room.tables)
    await advisor.name_sharpest(HERE, room.view().version.table)

    shown = await as_sent(room.table)
    assert len(re.findall(rf"{EMOJI}|`\d\D\D`", shown)) == 2 + 35 * (2 + hits)
    assert "Play again" in room.buttons
    assert len(shown) <= 4000
    history = await as_sent(await room.history(people[0]))
    assert len(history) <= 4000
    fullest = room.view()
    assert len(draw_table(fullest, plan(fullest), ENGLISH)) < 80_000
