"""These tests play pontoon, against the bot and with a human banker, whose game has hidden cards."""

import re

import pytest

from tests.chat.club import answer, buttons, text
from tests.chat.play.table_room import table_room

room = pytest.fixture(table_room)

# Ann banks with 9♣ 7♣. Bo holds 4♠ 3♦, and Cy K♥ 9♥.
PRIVATE = "4s Kh 9c 3d 9h 7c 2h 5c 6s 4h"


def faces(words):
    """List the cards that some text shows face up."""
    return re.findall(r"`(\w+[♠♥♦♣])`", words)


@pytest.fixture
async def banked(club, ann_deals_first):
    """Deal a round of pontoon in which Ann is the banker, and Bo and Cy have yet to stake."""
    await club.gather(club.ann, club.bo, club.cy, cards=PRIVATE, rules="pontoon", dealer="rotate")


async def test_against_the_bot_cards_are_face_up_and_count_on_pontoons_own_board(club):
    club.stack("5s Th 6s 7h 2d 6d")
    await club.slash(club.ann, "deal", rules="pontoon")
    assert faces(club.text) == ["5♠"]
    assert club.buttons == ["Stake 1", "Stake 2", "Stake 3"]
    assert "1 to 3" in await club.refusal(club.slash(club.ann, "deal", stake=0))
    await club.tap(club.ann, "Stake 2")
    assert faces(club.text) == ["5♠", "6♠"]
    assert club.buttons == ["Twist", "Buy"]
    for command in ("hint", "strategy"):
        assert "for blackjack" in await club.refusal(club.slash(club.ann, command))
    await club.slash(club.ann, "buy", amount=3)
    await club.slash(club.ann, "twist")
    await club.slash(club.ann, "stick")
    assert club.buttons == ["Play", "Leave"]
    assert "**Ann** +5" in await club.says(club.ann, "leaderboard", rules="pontoon")
    assert "Ann" not in await club.says(club.ann, "leaderboard")
    assert "Buy 3, Twist, Stick" in await club.says(club.ann, "history")
    assert "The cards check" in await club.says(club.ann, "verify")
    assert "banker wins ties" in await club.says(club.ann, "rules")
    assert [(round_["set"], round_["moves"]) for round_ in club.rounds()] == [({"decks": 1}, "buy=3 twist stick")]


async def test_private_cards_are_seen_only_by_their_owner_until_the_showdown(club, banked):
    async def sees(person):
        mine = answer(await club.tap(person, "My cards"))
        assert mine.ephemeral
        return faces(text(mine))

    assert [await sees(person) for person in club.people[:4]] == [["9♣"], ["4♠"], ["K♥"], []]
    for person in (club.cy, club.bo):
        await club.tap(person, "Stake 1")
    assert club.buttons == ["Twist", "Stick", "Buy", "Split", "My cards", "Join"]
    assert not re.search(r"\b7\b|[♠♥♦♣]", await club.refusal(club.tap(club.bo, "Stick")))
    assert faces(text(answer(await club.tap(club.bo, "Buy")))) == ["4♠", "3♦", "2♥"]
    for _ in range(2):
        await club.tap(club.bo, "Twist")
    assert "## `??` `??` `??` `5♣` `6♠`\n" in club.text
    assert faces(club.text) == ["5♣", "6♠"]
    await club.tap(club.cy, "Stick")
    assert await sees(club.ann) == ["9♣", "7♣", "5♣", "6♠"]
    assert club.buttons[:2] == ["Twist", "Stick"]
    await club.tap(club.ann, "Twist")
    await club.tap(club.ann, "Stick")
    assert len(faces(club.text)) == 10
    (played,) = club.rounds()
    assert played["net"] == [4, -1]
    assert played["moves"] == "1:buy=1 1:twist 1:twist 2:stick B:twist B:stick"
    assert "You, as banker: 20" in await club.says(club.ann, "history")


async def test_a_whole_hand_can_be_played_in_the_private_copy(club, banked):
    await club.tap(club.cy, "Stake 1")
    mine = answer(await club.tap(club.bo, "My cards"))
    await club.tap(club.bo, "Stake 2", mine)
    assert buttons(mine) == ["Twist", "Buy", "Refresh"]
    await club.tap(club.bo, "Buy", mine)
    assert "`4♠` `3♦` `2♥` 9" in text(mine)
    assert "**Bo** · stake 4" in club.text


async def test_the_silent_stake_the_least_and_twist_to_15_and_a_silent_banker_plays_as_the_bot(room, ann_deals_first):
    await room.gather(room.ann, room.bo, room.cy, cards=PRIVATE, rules="pontoon", rotate=True)
    await room.tap(room.cy, "Stake 3")
    await room.wait(46)
    await room.restart()
    await room.wait(3 * 46)
    (played,) = room.rounds()
    assert played["stakes"] == [1, 3]
    assert played["moves"] == "1:twist 1:twist 1:twist 2:stick B:twist B:stick"
    assert played["timeouts"] == [1, 2, 3, 4, 5, 6]


async def test_the_bank_stays_until_a_pontoon_takes_it(room, ann_deals_first):
    await room.gather(room.ann, room.bo, cards="Ts Ah 9s Kh", rules="pontoon", rotate=True)
    await room.tap(room.bo, "Stake 1")
    assert "**Ann** is banker next" in room.text
    room.stack("As 9h Ks 8h")
    await room.tap(room.bo, "Play")
    await room.tap(room.bo, "Stake 1")
    assert "**Bo** is banker next" in room.text
    assert await room.db.read("SELECT * FROM standings") == []


async def test_a_private_copy_follows_the_game(club, banked):
    mine = answer(await club.tap(club.bo, "Stake 1"))
    assert faces(text(mine)) == ["4♠"]
    await club.tap(club.cy, "Stake 1")
    assert faces(text(mine)) == ["4♠", "3♦"]
    assert buttons(mine) == ["Twist", "Buy", "Refresh"]
    assert faces(club.text) == []


async def test_a_move_whose_private_answer_fails_is_not_asked_for_again(club, banked):
    for player in (club.bo, club.cy):
        await club.tap(player, "Stake 1")
    club.env.inject_error("POST", "*webhooks/*", status=503)
    assert text(answer(await club.tap(club.bo, "Twist"))).startswith("That counted")
    assert faces(club.text) == ["2♥"]


async def test_staking_but_never_playing_frees_the_seat_in_two_rounds(room):
    cards = "Ts Th 9c 9s 9h 8c"
    await room.gather(room.ann, room.bo, cards=cards, rules="pontoon")

    async def bo_stakes_and_falls_silent():
        for player in (room.ann, room.bo):
            await room.tap(player, "Stake 1")
        await room.tap(room.ann, "Stick")
        await room.wait(46)

    await bo_stakes_and_falls_silent()
    assert "no longer seated" not in room.text
    room.stack(cards)
    for player in (room.ann, room.bo):
        await room.tap(player, "Play")
    await bo_stakes_and_falls_silent()
    assert "no longer seated" in room.text


async def test_when_the_nearest_pontoon_has_left_the_next_takes_the_bank(room, ann_deals_first):
    people = (room.ann, room.bo, room.cy, room.dee)
    await room.gather(*people, cards="As Ah Td 9c Ks Kh 9d 9h", rules="pontoon", rotate=True)
    for player in people[1:]:
        await room.tap(player, "Stake 1")
    await room.leave(room.bo)
    for player in (room.dee, room.ann):
        await room.tap(player, "Stick")
    assert "**Cy** is banker next" in room.text


@pytest.mark.usefixtures("ann_deals_first")
async def test_a_typed_twist_past_the_limit_on_posts_gets_one_private_copy(club, monkeypatch):
    await club.gather(club.ann, club.bo, cards="2s 9h 3d 8c 2h", rules="pontoon", dealer="rotate")
    await club.tap(club.bo, "Stake 1")
    monkeypatch.setattr(club.bot.requests._reposts._moves, "take", lambda _: False)
    before = len(club.private(club.bo))
    await club.slash(club.bo, "twist")
    assert len(club.private(club.bo)) == before + 1
