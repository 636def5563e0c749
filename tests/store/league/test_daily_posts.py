"""These tests say when the morning's post about yesterday is due. The clock starts on a Thursday at midnight."""

import pytest

from bot.league.calendar import Calendar
from bot.store.league import daily_posts
from tests.chat.club import DAY, HOUR, LOSE, MINUTE, WIN
from tests.store.games import ANN, BO
from tests.store.league.season import CY


async def a_days_play(season, people=3):
    for person, rounds in [(ANN, [WIN] * 10), (BO, [WIN] * 2), (CY, [LOSE])][:people]:
        await season.play(person, rounds)


async def due(season):
    return await daily_posts.due(season.db, season.guild, season.now)


@pytest.mark.parametrize(
    ("asked_for", "people", "hours_late", "is_due"),
    [(False, 3, 0, False), (True, 2, 0, False), (True, 3, 13, False), (True, 3, 11, True)],
)
async def test_it_needs_to_be_asked_for_and_three_players_and_is_skipped_when_very_late(
    season, asked_for, people, hours_late, is_due
):
    await season.choose(daily_post=asked_for)
    await a_days_play(season, people)
    await season.jump(DAY + (9 + hours_late) * HOUR + MINUTE)
    assert bool(await due(season)) is is_due


async def test_a_day_that_ends_in_the_evening_is_told_of_next_morning_and_a_quiet_day_brings_no_old_news(season):
    await season.choose(daily_post=True, calendar=Calendar(hour=20))
    await a_days_play(season)
    await season.jump(21 * HOUR)
    assert await due(season) is None
    await season.jump(12 * HOUR + MINUTE)
    assert await due(season)
    await season.jump(DAY)
    assert await due(season) is None


async def test_a_day_so_long_that_it_has_two_mornings_tells_of_the_day_before_only_on_the_first(season):
    await season.choose(daily_post=True)
    await a_days_play(season)
    await season.jump(DAY + HOUR)
    await season.choose(calendar=Calendar(hour=11))  # Friday now lasts until 11:00 on Saturday.
    await season.jump(8 * HOUR + MINUTE)
    assert await due(season)
    await season.jump(DAY)
    assert await due(season) is None
