"""These tests cover the card that ends someone's day."""

import pytest

from bot.chat.league.messages.standing_board import MyRank
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from tests.chat.club import BLACKJACK, DAY, LOSE, PUSH, SIXTEEN, WIN, answer, buttons, text
from tests.chat.play.handler_room import handler_room
from tests.chat.reading import labels, words
from tests.chat.shortcuts import choose, has_played
from tests.store.games import ANN, BO


@pytest.fixture
async def club(club):
    """Give the club four ranked rounds a day."""
    await choose(club, rounds_a_day=4)
    return club


plain_room = pytest.fixture(handler_room)


@pytest.fixture
async def room(plain_room):
    """Give the room four ranked rounds a day."""
    await plain_room.choose(rounds_a_day=4)
    return plain_room


async def balance(room, who):
    return (await room.ask(who, room.league.show_rank, MyRank())).message


async def ends_the_day(club, cards):
    """Have Ann play a day of four such rounds, the last of them through Discord, and return her card."""
    await has_played(club, club.ann, cards, cards, cards)
    club.stack(cards)
    dealt = await club.slash(club.ann, "deal", alone=True, stake=1)
    if "Stand" in buttons(dealt.response):
        return answer(await club.tap(club.ann, "Stand", dealt.response))
    return answer(dealt)


def cards(club, who):
    """List the cards of their day that someone has been sent."""
    return [message for message in club.private(who) if "Your day" in text(message)]


@pytest.mark.usefixtures("small_stakes")
async def test_the_last_ranked_round_brings_the_card_once_and_the_stakes_stay(club):
    await has_played(club, club.bo, BLACKJACK, stake=3)
    await has_played(club, club.cy, LOSE)
    club.stack(WIN, BLACKJACK, SIXTEEN, PUSH, WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    for label in ("Stand", "Stake 1", "Stake 1", "Stand", "Stake 1"):
        await club.tap(club.ann, label, table)
    assert cards(club, club.ann) == []
    card = answer(await club.tap(club.ann, "Stand", table))
    assert text(card) == (
        "## Your day: +1½\n-# 1 Jan 2026\n🟩🟨🟥⬜\n🥈 Rank **2** of 3 for the day\n🎯 **67%** best moves\n"
        "📅 Week **+1½** · rank 2 of 3\n-# 3 behind **Bo**\n"
        "💡 You staked less than 3 all day. Titles go to the largest gain, so smaller stakes seldom win one."
    )
    await club.restart()
    for label in ("Stake 1", "Stand"):
        await club.tap(club.ann, label, table)
    assert len(cards(club, club.ann)) == 1
    assert "unranked" in text(table)


async def test_a_last_round_that_is_settled_after_the_day_turns_brings_the_card_of_its_deal(club):
    await club.jump(DAY - 10)
    await has_played(club, club.ann, *[BLACKJACK] * 3)
    club.stack(WIN)
    table = answer(await club.slash(club.ann, "deal", alone=True))
    await club.wait(20)
    card = answer(await club.tap(club.ann, "Stand", table))
    assert text(card).startswith("## Your day: +5½\n-# 1 Jan 2026\n")
    assert text(answer(await club.tap(club.ann, "Share", card))).startswith("## Ann's day: +5½")


async def test_it_is_shared_once_a_day_across_a_restart(club):
    card = await ends_the_day(club, BLACKJACK)
    shared = answer(await club.tap(club.ann, "Share", card))
    assert not shared.ephemeral
    assert text(shared)[:17] == "## Ann's day: +6\n"
    assert buttons(shared) == ["Play"]
    await club.restart()
    again = answer(await club.slash(club.ann, "balance"))
    assert "already" in await club.refusal(club.tap(club.ann, "Share", again))
    await club.jump(DAY)
    next_card = await ends_the_day(club, LOSE)
    assert "🟥🟥🟥🟥\n🎲 Rank **1** of 1" in text(answer(await club.tap(club.ann, "Share", next_card)))
    assert len(club.public()) == 2


async def test_a_share_that_discord_refuses_can_be_tried_again(club):
    card = await ends_the_day(club, BLACKJACK)
    club.env.inject_error("POST", "*/callback", status=400, code=200000, times=1)
    await club.tap(club.ann, "Share", card)
    await club.tap(club.ann, "Share", card)
    assert len(club.public()) == 1


async def test_it_is_not_shared_where_the_bot_may_not_be_seen(club):
    card = await ends_the_day(club, BLACKJACK)
    await club.admin.select(
        answer(await club.slash(club.admin, "settings channels")), [club.guild.create_text_channel("x")]
    )
    assert "other channels" in await club.refusal(club.tap(club.ann, "Share", card))
    assert "Share" not in buttons(answer(await club.slash(club.ann, "balance")))
    assert club.public() == []


async def test_at_a_shared_table_balance_has_the_day_so_far_and_then_the_card(room):
    await room.play_alone(ANN, *[BLACKJACK] * 3, alone=True)
    await room.gather(ANN, BO, cards="Ts Th 9c Ks Kh 8c")
    assert (await room.move(ANN, Move.STAND)).notes == []
    assert "**Today**\n+4½ · rank 1 of 1\n🟨🟨🟨\n" in words(await balance(room, ANN))
    assert (await room.move(BO, Move.STAND)).notes == []
    (card,) = (await room.submit(c.Leave(ANN))).notes
    assert "Your day: +5½" in words(card)
    assert "Your day: +5½" in words(await balance(room, ANN))


async def test_with_no_limit_a_day_can_be_shared_from_ten_rounds(room):
    await room.choose(rounds_a_day=0)
    await room.play_alone(ANN, *[BLACKJACK] * 9, alone=True)
    assert labels(await balance(room, ANN)) == ["More"]
    await room.play_alone(ANN, *[BLACKJACK] * 2, alone=True)
    shown = await balance(room, ANN)
    assert "Share" in labels(shown)
    assert f"{'🟨' * 10}\n🟨\n" in words(shown)


async def test_a_screen_reader_gets_counts_and_a_forgotten_day_cannot_be_shared(club):
    await club.slash(club.ann, "preferences", look="text")
    await has_played(club, club.ann, WIN, WIN, LOSE)
    await club.play_alone(club.ann, PUSH, alone=True)
    (card,) = cards(club, club.ann)
    assert "2 won · 1 lost · 1 even" in text(card)
    await club.tap(club.ann, "Here", answer(await club.slash(club.ann, "forgetme")))
    assert "nothing to share" in await club.refusal(club.tap(club.ann, "Share", card))
    assert await club.db.read("SELECT * FROM day_cards") == []
