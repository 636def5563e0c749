"""These tests cover what a newcomer who only taps is told, and where they are led."""

import pytest

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from tests.chat.club import BLACKJACK, SIXTEEN, WIN, answer, buttons, text
from tests.chat.play.handler_room import handler_room
from tests.chat.reading import labels, words
from tests.chat.shortcuts import choose, has_played
from tests.store.games import ANN, BO, stand_alone

HIT_ON_TWENTY = "Ts 9h Kd 8c 5s"
SOFT_SEVENTEEN = "As 9h 6d 8c"


room = pytest.fixture(handler_room)


async def play(club, cards, move):
    """Play a round at Ann's own table, and return the private notes that came with it."""
    club.stack(cards)
    dealt = await club.slash(club.ann, "deal", alone=True)
    moved = await club.tap(club.ann, move, dealt.response)
    return [*dealt.followups, *moved.followups]


def coaching(notes):
    return [note for note in notes if "Keep the coach on" in buttons(note)]


async def notes_with(room, cards, move):
    """Play a round at Ann's own table in a room, and return the private notes that came with it."""
    dealt = await room.deal(ANN, cards, alone=True)
    moved = await room.move(ANN, move)
    return [*dealt.notes, *moved.notes]


async def times_coached(room, cards, move):
    return sum("Keep the coach on" in labels(note) for note in await notes_with(room, cards, move))


async def test_the_coach_speaks_three_times_of_costly_mistakes_and_never_of_small_ones(room):
    assert await times_coached(room, SIXTEEN, Move.STAND) == 0
    told = [await times_coached(room, HIT_ON_TWENTY, Move.HIT) for _ in range(4)]
    assert told == [1, 1, 1, 0]


async def test_the_coach_speaks_unasked_in_the_twentieth_round_and_not_in_the_next(room):
    await room.choose(rounds_a_day=0)
    room.stack(*[WIN] * 19)
    for _ in range(19):
        await stand_alone(room.tables)
    await room.submit(c.Leave(ANN))
    told = [await times_coached(room, HIT_ON_TWENTY, Move.HIT) for _ in range(2)]
    assert told == [1, 0]


async def test_one_tap_keeps_the_coach_on_and_another_undoes_that(club):
    (tip,) = coaching(await play(club, HIT_ON_TWENTY, "Hit"))
    assert tip.ephemeral
    assert "stand, not hit" in text(tip)
    await club.tap(club.ann, "Keep the coach on", tip)
    assert "hit, not stand" in text(*await play(club, SIXTEEN, "Stand"))
    await club.tap(club.ann, "Undo", tip)
    assert await play(club, SIXTEEN, "Stand") == []


async def test_a_soft_hand_is_explained_once_and_with_the_welcome_if_it_is_the_first(room):
    welcome, *_ = await notes_with(room, SOFT_SEVENTEEN, Move.STAND)
    assert "New here?" in words(welcome)
    assert "you have 7 or 17" in words(welcome)
    for note in await notes_with(room, SOFT_SEVENTEEN, Move.STAND):
        assert "Your ace" not in words(note)
    await room.play_alone(BO, WIN)
    (tip,) = (await room.deal(BO, SOFT_SEVENTEEN)).notes
    assert "**soft 17**" in words(tip)


async def test_the_first_round_past_the_daily_limit_says_why_it_is_unranked(room):
    await room.choose(rounds_a_day=2)
    said = []
    for _ in range(4):
        said.append((await room.deal(ANN, WIN, alone=True)).text)
        await room.move(ANN, Move.STAND)
    first, second, first_past_the_limit, fourth = said
    assert "only 2 rounds a day count" in first_past_the_limit
    for other in (first, second, fourth):
        assert "only 2 rounds a day count" not in other


async def test_a_days_card_and_a_closed_table_lead_to_practice_the_leaderboard_and_help(club):
    await choose(club, rounds_a_day=1)
    club.stack(BLACKJACK)
    card = answer(await club.slash(club.ann, "deal", alone=True))
    closed = answer(await club.slash(club.ann, "leave"))
    for message in (card, closed):
        assert "What is the best move?" in text(answer(await club.tap(club.ann, "Practice", message)))
        assert "**Ann**" in text(answer(await club.tap(club.ann, "Leaderboard", message)))
        assert "How to play" in text(answer(await club.tap(club.ann, "Help", message)))


async def test_balance_leads_with_today_and_the_week_and_keeps_the_rest_behind_a_button(club):
    await has_played(club, club.ann, WIN)
    balance = answer(await club.slash(club.ann, "balance"))
    assert text(balance).startswith("**Today**")
    assert "All time" not in text(balance)
    await club.tap(club.ann, "More", balance)
    assert "This month" in text(balance)
    assert "All time" in text(balance)
