"""These tests read leaderboards as they are built from stored rounds, with no bot. They start on Thursday 1 January."""

import csv
import io
import re
from dataclasses import replace

import pytest

from bot.chat.admin.messages.spreadsheet import boards_csv
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor
from bot.engine.table.terms import Limits
from bot.league.calendar import Calendar
from bot.store.league import boards, periods
from bot.store.location import Location
from tests.chat.club import BLACKJACK, DAY, HOUR, LOSE, MINUTE, PUSH, WEEK, WIN
from tests.chat.league.shown import balance, board_page, leaderboard, standing_board
from tests.chat.reading import labels, words
from tests.store.games import ANN, BO, HOME, stand_alone
from tests.store.league.season import CY


async def crowd(season, size):
    """Add so many players, who have each won one round, with ever smaller stakes."""
    tables = season.new_tables()
    terms = replace(HOME, limits=Limits(1000, 1, 1000))
    for number in range(size):
        season.stack(BLACKJACK)
        player = Actor(1000 + number, f"{number:03}".ljust(32, "_"))
        await stand_alone(tables, player, Location(season.guild, 1000 + number), 1000 - number, terms)
    await tables.stop()


async def test_tied_scores_share_a_rank(season):
    for person, stakes in ((ANN, (3, 2)), (BO, (2, 3)), (CY, (3,))):
        for stake in stakes:
            await season.play(person, [WIN], stake)
    board = await leaderboard(season, reader=CY)
    assert board.splitlines()[2:] == [
        "🥇 **Ann** +5 · 2 rounds (8 to go)",
        "🥇 **Bo** +5 · 2 rounds (8 to go)",
        "🥉 **Cy** +3 · 1 round (9 to go) 👈",
        "-# A champion needs 10 ranked rounds and a net gain.",
    ]
    assert "ends <t:1767571200:R>" in board
    assert "+3 · rank 3 · 1 round" in await balance(season, CY)


async def test_a_board_of_200_misses_nobody_and_shows_your_row_on_every_page(season):
    await crowd(season, 199)
    await season.play(ANN, [LOSE])
    ranks = []
    for number in range(200):
        page = await board_page(season, page=number)
        assert "`200` **Ann** −1 · 1 round (9 to go) 👈" in words(page)
        ranks += re.findall(r"\*\*(\d{3})", words(page))
        if "Next" not in labels(page):
            break
    assert ranks == [f"{number:03}" for number in range(199)]


async def test_a_tie_across_two_pages_keeps_its_rank(season):
    await season.play(ANN, [PUSH])
    for number in range(11):
        await season.play(Actor(1000 + number, f"Player {number}"), [PUSH])
    second_page = await leaderboard(season, page=1)
    assert second_page.count("` 1`") == 3


async def test_each_week_has_its_own_board(season):
    for stake in (1, 2, 3):
        await season.play(ANN, [WIN], stake)
        await season.jump(WEEK if stake < 3 else DAY)
    nets = {"this week": 3, " Last  WEEK": 2, "2025-12-29": 1, "Week of 2026-01-04": 1, "all time": 6}
    for period, net in nets.items():
        assert f"**Ann** +{net} " in await leaderboard(season, period)
    assert "Nobody is on this leaderboard" in await leaderboard(season, "2020-01-01")


async def test_each_day_and_month_has_its_own_board(season):
    await season.play(ANN, [WIN], stake=3)
    await season.jump(31 * DAY)
    for wait, stake in ((HOUR, 2), (DAY, 1)):
        await season.jump(wait)
        await season.play(ANN, [WIN], stake)
    typed = {"today": "+1", "yesterday": "+2", "this month": "+3 · 2", "last month": "+3 · 1", "january": "+3 · 1"}
    for period, total in typed.items():
        assert f"**Ann** {total}" in await leaderboard(season, period)


@pytest.mark.parametrize("period", ["soon", "2027-01-01", "0001-01-01", "@" + "9" * 90, "01/02/2026", "`**x**`"])
async def test_a_bad_period_is_refused_with_the_choices(season, period):
    with pytest.raises(Refused, match="or a past date such as 2026-01-01"):
        await leaderboard(season, period)


async def test_a_period_is_understood_as_people_type_it(season):
    await season.play(ANN, [WIN])
    await season.jump(4 * DAY + HOUR)
    for period in ("Week of 29 Dec 2025", "2026-1-1", "2026 01 01", " January 2 ", "30/12/2025", "LastWeek"):
        board = await leaderboard(season, period)
        assert "Week of 29 Dec 2025" in board, period
        assert "**Ann** +1" in board, period
    assert "All time" in await leaderboard(season, "alltime")
    with pytest.raises(Refused, match="is not a period"):
        await leaderboard(season, "03/04/2025")


async def test_only_the_running_weeks_main_board_says_what_a_champion_needs(season):
    await season.play(ANN, [WIN])
    assert "needs 10 ranked rounds" in await leaderboard(season)
    assert "needs 10 ranked rounds" not in await leaderboard(season, "all time")


async def test_after_a_change_of_ranked_rules_the_pointers_follow_what_was_counted(season):
    await season.play(ANN, [WIN])
    await season.play(BO, [WIN], stake=2, rules="casino")
    await season.choose(rules="casino")
    assert labels(await board_page(season, reader=BO)) == ["Casino", "Today", "Week", "Month", "All time"]
    assert "Casino: +2" in await balance(season, BO, in_full=True)
    assert "Home rules" not in await balance(season, ANN, in_full=True)


async def test_an_export_opens_in_a_spreadsheet(season):
    zoe = Actor(1000, 'Zoë, "Z"')
    await season.play(zoe, [BLACKJACK])
    await season.play(BO, [LOSE], rules="casino")
    content = boards_csv(await boards.every_board(season.db, periods.all_time(season.guild)))
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["board", "rank", "name", "net", "rounds", "user"],
        ["main", "1", 'Zoë, "Z"', "1.5", "1", f"<@{zoe.id}>"],
        ["home", "1", 'Zoë, "Z"', "1.5", "1", f"<@{zoe.id}>"],
        ["casino", "1", "Bo", "-1", "1", f"<@{BO.id}>"],
    ]


@pytest.mark.parametrize(("allowance", "needed"), [(20, 10), (5, 3), (0, 10)])
async def test_a_days_winner_has_a_gain_and_half_the_allowance(season, allowance, needed):
    await season.choose(rounds_a_day=allowance)
    await season.play(BO, [BLACKJACK] * (needed - 1), stake=3)
    await season.play(ANN, [BLACKJACK] * needed)
    await season.jump(DAY + 20 * MINUTE)
    assert "⭐ Yesterday: **Ann**" in await standing_board(season)
    assert "⭐ **Ann**" in await leaderboard(season, "yesterday")
    await season.play(ANN, [LOSE] * needed)
    await season.jump(DAY)
    assert "Yesterday" not in await standing_board(season)


async def test_an_allowance_that_is_raised_takes_no_day_away(season):
    await season.choose(rounds_a_day=4)
    await season.play(ANN, [BLACKJACK] * 4)
    await season.choose(rounds_a_day=20)
    await season.jump(DAY + HOUR)
    assert "⭐ **Ann**" in await leaderboard(season, "yesterday")


async def test_a_change_of_zone_in_midweek_moves_no_round(season):
    await season.play(ANN, [WIN])
    await season.jump(4 * DAY - 6 * HOUR)  # It is Sunday evening in UTC, and already Monday in Tokyo.
    await season.play(ANN, [WIN])
    await season.choose(calendar=Calendar(timezone="Asia/Tokyo"))
    await season.jump(DAY)
    await season.play(ANN, [WIN])
    assert "+3 · 3 rounds" in await leaderboard(season)
    await season.jump(WEEK)
    await season.play(ANN, [WIN])
    for period, rounds in (("this week", 1), ("last week", 3), ("all time", 4)):
        assert f"+{rounds} · {rounds} round" in await leaderboard(season, period)
    assert len(season.rounds()) == 4


@pytest.mark.parametrize(
    ("period", "title"),
    [("yesterday", "31 Dec 2025"), ("last week", "Week of 22 Dec 2025"), ("last month", "December 2025")],
)
async def test_the_last_period_is_the_last_after_a_move_east(season, period, title):
    await season.play(ANN, [BLACKJACK])
    await season.choose(calendar=Calendar(timezone="Europe/Berlin"))
    board = await leaderboard(season, period)
    assert board.startswith(f"## {title}\n")


async def test_yesterday_keeps_its_winner_after_a_move_west(season):
    await season.jump(DAY / 2)
    await season.play(ANN, [BLACKJACK] * 10)
    await season.choose(calendar=Calendar(timezone="America/New_York"))
    await season.jump(DAY)
    assert "**Ann** +15" in await leaderboard(season, "yesterday")
