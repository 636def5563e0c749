"""These tests read results as they are built from stored rounds, with no bot. They start on Thursday 1 January."""

import re

import pytest

from bot.chat.league.messages.yesterday import yesterdays_message
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.league.calendar import Calendar, Span
from bot.store.league import daily_posts, role_holders
from bot.store.location import Location
from bot.store.people import players
from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, PUSH, SIXTEEN, WEEK, WIN
from tests.chat.league.shown import announcements, balance, grade, hall_of_fame, leaderboard, record, standing_board
from tests.chat.reading import words
from tests.store.games import ANN, BO, HOME, InView
from tests.store.league.season import CY

A_GOOD_WEEK = [BLACKJACK] * 10


async def test_a_champion_needs_ten_rounds_and_a_gain(season):
    await season.play(ANN, [BLACKJACK] * 9, stake=3)
    await season.play(BO, [PUSH] * 10)
    await season.jump(WEEK)
    await season.play(ANN, [BLACKJACK] * 9, stake=3)
    await season.play(BO, A_GOOD_WEEK)
    await season.jump(WEEK)
    first, second = await announcements(season)
    assert "The week is over" in first
    assert "**Bo** wins the week" in second
    assert "needs 10 ranked rounds" in second
    assert await role_holders.reigning(season.db, season.guild, season.now) == [BO.id]


async def test_a_top_score_with_too_few_rounds_never_seems_to_beat_the_champion(season):
    await season.play(ANN, A_GOOD_WEEK)
    await season.play(BO, [BLACKJACK] * 4, stake=3)
    running = await leaderboard(season, reader=CY)
    assert "**Bo** +18 · 4 rounds (6 to go)\n🥈 **Ann** +15 · 10 rounds\n" in running
    await season.jump(WEEK)
    (announced,) = await announcements(season)
    assert "👑 **Ann** wins the week" in announced
    assert "🥇 **Ann** +15 · 10 rounds\n-# **Bo** +18 · 4 rounds (6 short)" in announced
    finished = await leaderboard(season, "last week", reader=CY)
    assert "` 1` **Bo** +18 · 4 rounds (6 short)\n👑 **Ann** +15 · 10 rounds" in finished


async def test_a_week_of_only_unranked_play_is_announced_with_no_champion(season):
    await season.play(ANN, A_GOOD_WEEK, rules="fun21")
    await season.jump(WEEK)
    (announced,) = await announcements(season)
    assert announced.startswith("## The week is over\n-# Week of 29 Dec 2025 · Fun 21\n🥇 **Ann** +20")


async def test_a_week_that_crosses_a_clock_change_ends_by_the_local_clock(season):
    await season.choose(calendar=Calendar(timezone="Europe/London"))
    await season.jump(87 * DAY + 22 * HOUR + 30 * MINUTE)  # It is Sunday 29 March, 23:30 in London.
    await season.play(ANN, [WIN])
    await season.jump(HOUR)
    await season.play(BO, [WIN])
    (announced,) = await announcements(season)
    assert "Ann" in announced
    assert "Bo" not in announced
    assert "Ann" not in await leaderboard(season, reader=BO)


async def test_a_week_keeps_the_date_on_which_it_began_through_a_change_of_zone(season):
    await season.play(ANN, A_GOOD_WEEK)
    await season.choose(calendar=Calendar(timezone="America/New_York"))
    await season.jump(WEEK)
    (announced,) = await announcements(season)
    assert "Week of 29 Dec 2025" in announced
    assert "Week of 29 Dec 2025" in await hall_of_fame(season)


async def test_leaving_bad_hands_to_time_out_in_the_next_week_wins_nothing(season):
    await season.jump(4 * DAY - 5 * MINUTE)
    tables = season.new_tables()
    tables.sight = InView()
    left_waiting = []
    for channel, cards in enumerate([WIN, LOSE] * 10, 1):
        location = Location(season.guild, channel)
        season.stack(cards)
        await tables.enter(location, HOME, c.Enter(ANN, 3), insist=True)
        if cards == WIN:
            await tables.request(location, c.Play(ANN, Move.STAND))
        else:
            left_waiting.append(location)
    await season.jump(6 * MINUTE)
    assert await announcements(season) == []
    await season.jump(5 * MINUTE)
    for location in left_waiting:
        await tables.apply_event(location, c.Tick())
    await tables.stop()
    await season.jump(1)
    assert "**Ann** 0 · 20 rounds" in await leaderboard(season, "last week")
    (announced,) = await announcements(season)
    assert "The week is over" in announced


async def test_the_weeks_sharpest_needs_fifty_graded_decisions(season):
    await season.choose(rounds_a_day=0)
    await season.play(BO, [WIN] * 49)
    await season.play(ANN, [WIN] * 45)
    await season.play(ANN, [SIXTEEN] * 5)
    await season.jump(WEEK)
    (announced,) = await announcements(season)
    assert "🎯 Sharpest: **Ann**, 90% right" in announced


async def test_someone_forgotten_in_a_month_cannot_win_it_and_a_month_with_no_champion_is_not_announced(season):
    await season.choose(rounds_a_day=0)
    await season.play(ANN, [LOSE])
    await season.forget(ANN)
    await season.jump(WEEK)
    for headlines in ([], ["## 🏅 **Ann** wins the month"]):
        await season.play(ANN, [BLACKJACK] * 40)
        await season.jump(4 * WEEK)
        months = await announcements(season, Span.MONTH)
        assert [month.splitlines()[0] for month in months] == headlines


@pytest.mark.parametrize("voided", [ANN, CY], ids=["the champion", "the third"])
async def test_a_removed_champion_keeps_the_title_through_a_void_and_its_undoing(season, voided):
    for person, stake in ((ANN, 3), (BO, 2), (CY, 1)):
        await season.play(person, A_GOOD_WEEK, stake)
    await season.jump(WEEK)
    await players.remove(season.db, season.guild, ANN, season.now, barred=False)
    assert await season.void(season.last(), voided.id) == 10
    assert await season.void(season.last(), voided.id, undo=True) == 10
    (announced,) = await announcements(season)
    assert "**Ann** wins" in announced
    assert "🥈 **Bo**" in announced


async def test_the_hall_of_fame_says_who_has_most_titles(season):
    assert "Most titles" not in await hall_of_fame(season)
    for winner, most in ((ANN, []), (BO, []), (ANN, ["**Ann**, 2"]), (BO, ["**Bo** and **Ann**, 2"])):
        await season.play(winner, A_GOOD_WEEK)
        await season.jump(WEEK)
        assert re.findall("Most titles: (.*)", await hall_of_fame(season)) == most


async def test_yesterdays_post_counts_those_who_tie_with_the_third_and_a_loss_leads_no_week(season):
    await season.choose(daily_post=True)
    for number in range(5):
        await season.play(c.Actor(1000 + number, f"Player {number}"), [LOSE])
    await season.jump(DAY + 9 * HOUR + MINUTE)
    post = words(yesterdays_message(await daily_posts.due(season.db, season.guild, season.now)))
    assert "and 2 more" in post
    assert "Leading" not in post


async def test_being_forgotten_costs_someone_the_month_and_no_more(season):
    async def balance_after(wait):
        await season.jump(wait)
        await season.play(ANN, A_GOOD_WEEK)
        return await balance(season, ANN, in_full=True)

    await season.play(ANN, [BLACKJACK])
    await season.forget(ANN)
    same_month = await balance_after(WEEK)
    assert "cannot win this month" in same_month
    assert "30 more ranked rounds" not in same_month
    next_month = await balance_after(4 * WEEK)
    assert "cannot win this month" not in next_month
    assert "30 more ranked rounds" in next_month


async def test_someone_removed_is_off_the_boards_until_readmitted(season):
    await season.play(ANN, A_GOOD_WEEK)
    await season.play(BO, [WIN])
    await players.remove(season.db, season.guild, ANN, season.now, barred=False)
    await season.play(ANN, [WIN])
    assert "Ann" not in await leaderboard(season)
    assert "rank 1" in await balance(season, BO)
    await season.jump(WEEK)
    (announced,) = await announcements(season)
    assert "Ann" not in announced
    await players.readmit(season.db, season.guild, ANN.id, season.now)
    assert "**Ann** +16 · 11 rounds" in await leaderboard(season, "all time", reader=BO)


async def test_the_standing_board_shows_the_week_until_it_ends_and_then_its_champion_for_a_week(season):
    await season.play(ANN, A_GOOD_WEEK)
    await season.jump(4 * DAY + MINUTE)
    assert "Nobody has played yet" in await standing_board(season)
    assert "Last week: **Ann** +15" in await standing_board(season)
    await season.jump(WEEK)
    assert "Ann" not in await standing_board(season)


async def test_the_charts_move_is_no_mistake_even_where_these_cards_call_for_another(season):
    await season.play(ANN, ["Ts 4h 2d 9c"])
    stats = await record(season, ANN)
    assert "(1 of 1)" in stats
    assert "mistakes" not in stats


async def test_a_stored_grade_is_kept_but_an_exception_is_not_listed(season):
    await season.play(ANN, ["Ts 4h 2d 9c"])
    await grade(season)
    await season.db.write("INSERT INTO mistakes VALUES (1, 0, 1, 'hard', 12, 4, 'stand', 'hit', 0.01, 'Ts 2s')")
    stats = await record(season, ANN)
    assert "(0 of 1)" in stats
    assert "Commonest mistakes" not in stats
