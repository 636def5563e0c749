"""Buttons outlive an upgrade, so every id that a release posted still works. No id here is ever edited."""

import re

import pytest

from bot.store.servers import servers
from tests.chat.club import BLACKJACK, LOSE, SIXTEEN, WEEK, WIN, answer, text

FIRST_WEEK = 1_766_966_400
"""Monday 29 December 2025, at midnight UTC."""


async def click(club, who, custom_id, message=None, chosen=None):
    """Have Discord hold a message with just this button or menu, whatever the bot drew, and use it.

    With no message given it is the table's, whose id and version are filled in.
    """
    if message is None:
        table, version = club.bot.tables.view(club.location).version
        message, custom_id = club.table, custom_id.format(id=table, version=version)
    if chosen is None:
        part = {"type": 2, "style": 2, "label": "Released"}
    else:
        options = [{"label": value, "value": value} for value in chosen]
        part = {"type": 3, "options": options, "min_values": 1, "max_values": len(options)}
    stored = club.env.backend.get_message(club.channel.id, message.id)
    drawn, released = (
        stored.components,
        [{"type": 1, "id": 1, "components": [{**part, "id": 2, "custom_id": custom_id}]}],
    )
    stored.components = released
    result = await (who.click(message, custom_id=custom_id) if chosen is None else who.select(message, chosen))
    if stored.components is released:
        stored.components = drawn
    assert result.acknowledged
    return result


async def shown(club, who, command):
    return answer(await club.slash(who, command))


def played(club):
    return [(round_["stakes"], round_["moves"], round_["net"]) for round_ in club.rounds()]


@pytest.mark.parametrize(
    ("custom_id", "cards", "moves", "net"),
    [
        ("table:{id}:{version}:hit", "Ts Kh 6d 9c 5h", "hit", 2),
        ("table:{id}:{version}:stand", SIXTEEN, "stand", -2),
        ("table:{id}:{version}:double", "6s Kh 5d 9c Th", "double", 4),
        ("table:{id}:{version}:split", "As Kh Ad 9c 9h 9d", "split", 4),
        ("table:{id}:{version}:surrender", SIXTEEN, "surrender", -1),
        ("table:{id}:{version}:insure", "Ts Ah 9d Kc", "insure", 0),
        ("table:{id}:{version}:decline", "Ts Ah 9d Kc", "decline", -2),
    ],
)
async def test_a_released_blackjack_button_makes_its_move(club, custom_id, cards, moves, net):
    await club.gather(club.ann, cards=cards, stake=2, surrender=True, insurance=True)
    await click(club, club.ann, custom_id)
    assert played(club) == [([2], moves, [net])]


async def test_released_pontoon_buttons_stake_and_make_their_moves(club):
    club.stack("5s Th 6s 7h 2d 6d")
    await club.slash(club.ann, "deal", rules="pontoon")
    await click(club, club.ann, "table:{id}:{version}:stake:2")
    await click(club, club.ann, "table:{id}:{version}:buy")
    await click(club, club.ann, "table:{id}:{version}:twist")
    await click(club, club.ann, "table:{id}:{version}:stick")
    assert played(club) == [([2], "buy=2 twist stick", [4])]


async def test_released_lobby_buttons_stake_and_deal(club):
    club.stack(BLACKJACK)
    await club.slash(club.ann, "table open")
    await click(club, club.ann, "table:{id}:{version}:ready:3")
    assert played(club) == []
    await click(club, club.ann, "table:{id}:{version}:deal")
    assert played(club) == [([3], "", [4.5])]


async def test_a_released_play_button_deals_where_nothing_is_staked(club):
    club.stack(BLACKJACK, BLACKJACK)
    await club.slash(club.ann, "deal", rules="points")
    await click(club, club.ann, "table:{id}:{version}:ready")
    assert club.nets() == [[1], [1]]


async def test_a_released_join_button_gets_a_newcomer_into_the_next_round(club):
    club.stack(WIN, "As Ah 9h Kd Kc 8c")
    await club.slash(club.ann, "deal")
    await click(club, club.bo, "table:{id}:{version}:join")
    await club.slash(club.ann, "stand")
    await club.slash(club.ann, "deal")
    assert club.rounds()[-1]["players"] == [str(club.ann.id), str(club.bo.id)]


async def test_a_released_leave_button_gives_up_the_seat(club):
    await club.gather(club.ann, club.bo, cards="As Ah 9h Kd Kc 8c")
    await click(club, club.bo, "table:{id}:{version}:leave")
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal")
    assert club.rounds()[-1]["players"] == [str(club.ann.id)]


async def test_a_released_cards_button_shows_a_private_hand(club, ann_deals_first):
    await club.gather(club.ann, club.bo, cards="4s 9c 3d 7c", rules="pontoon", dealer="rotate")
    mine = answer(await click(club, club.bo, "table:{id}:{version}:cards"))
    assert mine.ephemeral
    assert "4♠" in text(mine)


async def test_a_released_again_button_starts_a_game_on_the_same_terms(club):
    await club.gather(club.ann, cards=BLACKJACK, rules="casino", rounds=1)
    await click(club, club.ann, "table:{id}:{version}:again")
    club.stack(BLACKJACK)
    await club.slash(club.ann, "deal")
    assert [round_["rules"] for round_ in club.rounds()] == ["casino", "casino"]


async def test_a_released_hint_button_gives_a_hint(club):
    await club.gather(club.ann, cards=WIN)
    assert "Stand" in text(answer(await click(club, club.ann, "hint:{id}:{version}"))).splitlines()[1]
    await club.slash(club.ann, "stand")
    assert club.rounds()[0]["hinted"]


@pytest.fixture
async def two_weeks(club):
    """Ann won at Home rules and Bo at Casino in the first week, and Cy at Home rules in this one."""
    await club.play_alone(club.ann, WIN)
    await club.play_alone(club.bo, WIN, rules="casino")
    await club.jump(WEEK)
    await club.play_alone(club.cy, WIN, rules="home")


def names(message):
    return [name for name in ("Ann", "Bo", "Cy") if f"**{name}**" in text(message)]


async def test_a_released_board_button_turns_its_message_to_that_period_and_board(club, two_weeks):
    board = await shown(club, club.dee, "leaderboard")
    for custom_id, listed in [
        (f"board:@{FIRST_WEEK}:main:0", ["Ann"]),
        (f"board:@{FIRST_WEEK}:casino:0", ["Bo"]),
        ("board:all:main:0", ["Ann", "Cy"]),
        ("board:all:casino:0", ["Bo"]),
    ]:
        assert names(answer(await click(club, club.dee, custom_id, board))) == listed


async def test_a_released_board_button_turns_to_its_page(club):
    for number in range(10):
        await club.play_alone(club.member(f"Player {number}"), BLACKJACK)
    await club.play_alone(club.ann, LOSE)
    board = await shown(club, club.dee, "leaderboard")
    assert names(answer(await click(club, club.dee, f"board:@{FIRST_WEEK}:main:1", board))) == ["Ann"]
    assert names(answer(await click(club, club.dee, f"board:@{FIRST_WEEK}:main:0", board))) == []


async def test_a_released_announcements_button_opens_that_weeks_board_in_private(club, two_weeks):
    (announcement,) = [message for message in club.public() if "Week of 29 Dec 2025" in text(message)]
    for custom_id, listed in [
        (f"open-board:@{FIRST_WEEK}:main", ["Ann"]),
        (f"open-board:@{FIRST_WEEK}:casino", ["Bo"]),
    ]:
        board = answer(await click(club, club.dee, custom_id, announcement))
        assert (board.ephemeral, names(board)) == (True, listed)


async def test_a_released_champions_button_turns_to_its_page(club):
    for champion in (club.ann, *[club.bo] * 10):
        await club.play_alone(champion, *[BLACKJACK] * 10)
        await club.jump(WEEK)
    roll = await shown(club, club.dee, "champions")
    for custom_id, champions in (("champions:1", ["Ann"]), ("champions:0", ["Bo"] * 10)):
        page = text(answer(await click(club, club.dee, custom_id, roll)))
        assert re.findall(r"👑 \*\*(\w+)", page) == champions


async def test_a_released_history_button_turns_to_its_page(club):
    await club.play_alone(club.ann, SIXTEEN, *[BLACKJACK] * 4)
    history = await shown(club, club.ann, "history")
    assert "6♦" in text(answer(await click(club, club.ann, "history:1", history)))
    assert "A♠" in text(answer(await click(club, club.ann, "history:0", history)))


@pytest.mark.parametrize(("custom_id", "forgotten"), [("forget:yes", True), ("forget:no", False)])
async def test_a_released_forget_button_forgets_only_on_yes(club, custom_id, forgotten):
    await club.play_alone(club.ann, WIN)
    said = text(answer(await click(club, club.ann, custom_id, await shown(club, club.ann, "forgetme"))))
    assert ("You are forgotten" if forgotten else "Nothing was deleted") in said
    assert club.rounds()[0]["players"] == ["forgotten" if forgotten else str(club.ann.id)]


async def test_a_released_ranked_menu_chooses_what_the_main_board_counts(club):
    menu = await shown(club, club.admin, "settings ranked")
    await click(club, club.admin, "ranked", menu, chosen=["home", "casino", "fun21", "pontoon"])
    assert set((await servers.settings(club.db, club.guild.id)).ranked) == {"home", "casino", "fun21", "pontoon"}
