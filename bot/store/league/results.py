"""This module gathers what there is to say of a week or a month, whether or not it has finished."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.league.calendar import Calendar, Span
from bot.league.counting import MAIN
from bot.store.db.database import Database
from bot.store.league import boards, periods, sharpest, titles
from bot.store.league.boards import HIDDEN, Board, Row
from bot.store.league.periods import Period
from bot.store.league.sharpest import Sharpest
from bot.store.league.titles import Title
from bot.store.servers import cup_times, servers

_ON_THE_BOARD = f"counted AND NOT void AND iif(:board = '{MAIN}', ranked, name = :board)"
_RESULTS = f"""WITH results AS (
    SELECT player, round, spot, net, blackjack
    FROM rounds JOIN seats ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE week = :period AND {_ON_THE_BOARD} AND player NOT IN ({HIDDEN})
)"""
_BEST_ROUNDS = "SELECT player, max(net) AS feat FROM results GROUP BY player"
# Wins with the same number of losses before them are one run. A push does not break it.
_LONGEST_RUNS = """SELECT player, max(wins) AS feat FROM (
        SELECT player, sum(net > 0) AS wins
        FROM (SELECT player, net, sum(net < 0) OVER (PARTITION BY player ORDER BY round) AS losses FROM results)
        GROUP BY player, losses
    ) GROUP BY player"""
_BLACKJACKS = "SELECT player, sum(blackjack) AS feat FROM results GROUP BY player"
_COURSE = f"""SELECT max(dealt_at), sum(sum(net)) OVER (ORDER BY max(dealt_at))
    FROM seats CROSS JOIN rounds ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE player = (SELECT id FROM players WHERE guild = :guild AND user = :user)
    AND rounds.{{span}} = :period AND {_ON_THE_BOARD} GROUP BY CAST(dealt_at / 3600 AS INTEGER) ORDER BY 1"""
_RUNNERS = 5
_PODIUM_PLACES = 3


class Highlight(NamedTuple):
    """A feat is the week's best figure of some kind, with the names of all who reached it."""

    names: list[str]
    amount: float


@dataclass(frozen=True, slots=True)
class Highlights:
    best_round: Highlight | None = None
    longest_run: Highlight | None = None
    most_blackjacks: Highlight | None = None
    sharpest: Sharpest | None = None


class Runner(NamedTuple):
    """A runner is one of the leading players, whose progress through the period is charted."""

    entry: Row
    course: list[tuple[float, Halves]]
    """The course gives the player's total at the end of each hour in which they played."""


@dataclass(frozen=True, slots=True)
class Overview:
    """An overview is what a standing board shows."""

    week: Period
    top: list[Row]
    best_today: list[Row]
    yesterday: Title | None
    last_week: Title | None
    next_cup: float | None


@dataclass(frozen=True, slots=True)
class Result:
    """A result is what the announcement of a week or a month shows."""

    period: Period
    calendar: Calendar
    board: str
    """This names the main board or, if that is empty, the first board that has someone on it."""
    title: Title | None
    podium: list[Row]
    """If there is a champion, the podium has only players who could have won."""
    short: list[Row]
    """These players would have been on the podium if they had played more rounds."""
    race: list[Runner]
    days: list[Title]
    """These are the titles of the period's days, the earliest first."""
    highlights: Highlights


async def of(db: Database, period: Period) -> Result | None:
    """Return a period's result, or None if nobody is on any board or if the period is a month with no champion."""
    board_names = await boards.with_play(db, Board(period))
    title = await titles.of(db, period)
    if not board_names or (period.span is Span.MONTH and not title):
        return None
    board = Board(period, board_names[0])
    top = await boards.rows(db, board, boards.PAGE_SIZE)
    if title:
        podium = _on_the_podium(await _contenders(db, board, title))
        least_rounds = period.least_rounds or 0
        short = [entry for entry in _on_the_podium(top) if entry.rounds < least_rounds]
    else:
        podium = _on_the_podium(top)
        short = []
    race = await _race(db, board, [*podium, *top])
    days = await titles.won(db, period.guild, Span.DAY, period, with_hidden=False)
    highlights = await _highlights(db, board) if period.span is Span.WEEK else Highlights()
    calendar = servers.settings(db, period.guild).calendar
    return Result(period, calendar, board.name, title, podium, short, race, days[::-1], highlights)


async def overview(db: Database, guild: int, now: float) -> Overview:
    """Gather what a server's standing board should show now."""
    today = periods.current(db, guild, Span.DAY, now)
    week = periods.current(db, guild, Span.WEEK, now)
    top_today = await boards.rows(db, Board(today), boards.PAGE_SIZE)
    best_today = [row for row in top_today if row.rank == 1 and row.net > 0]
    yesterday = await titles.of(db, periods.before(db, today), with_hidden=False)
    last_week = await titles.of(db, periods.before(db, week), with_hidden=False)
    top = await boards.rows(db, Board(week), boards.PAGE_SIZE)
    return Overview(week, top, best_today, yesterday, last_week, cup_times.next_start(db, guild, now))


def _on_the_podium(entries: list[Row]) -> list[Row]:
    return [entry for entry in entries if entry.rank <= _PODIUM_PLACES]


async def _race(db: Database, board: Board, entries: list[Row]) -> list[Runner]:
    """Return the courses of the first few players among these entries, in which a player may appear twice."""
    by_user = {entry.user: entry for entry in entries}
    leaders = list(by_user.values())[:_RUNNERS]
    sql = _COURSE.format(span=board.period.span)
    return [Runner(leader, await db.read(sql, board.key(user=leader.user))) for leader in leaders]


async def _contenders(db: Database, board: Board, title: Title) -> list[Row]:
    """List the best players who could have won a title, ranked among themselves.

    A champion who has since left the boards is not listed, but still takes up a rank.
    """
    period = board.period
    with_enough_rounds = await boards.rows(db, board, boards.PAGE_SIZE, least_rounds=period.least_rounds or 0)
    eligible = [row for row in with_enough_rounds if not db.read_by_key(*periods.forfeit_query(period, row.user))]
    nets = {row.user: row.net for row in eligible} | dict.fromkeys(title.champions, title.net)
    contenders = []
    for row in eligible:
        players_above = sum(net > row.net for net in nets.values())
        contenders.append(row._replace(rank=players_above + 1))
    return contenders


async def _highlights(db: Database, board: Board) -> Highlights:
    best_round = await _best(db, board, _BEST_ROUNDS)
    longest_run = await _best(db, board, _LONGEST_RUNS)
    most_blackjacks = await _best(db, board, _BLACKJACKS)
    sharpest_by_week = await sharpest.by_week(db, board.period.guild, with_hidden=False)
    return Highlights(best_round, longest_run, most_blackjacks, sharpest_by_week.get(board.period.id))


async def _best(db: Database, board: Board, feats: str) -> Highlight | None:
    """Return the best of the figures that the query `feats` gives each player, or None if no figure is above 0."""
    sql = f"""{_RESULTS}, feats AS ({feats}) SELECT name, feat FROM feats JOIN named_players ON id = player
        WHERE feat > 0 AND feat = (SELECT max(feat) FROM feats) ORDER BY id"""
    found = await db.read(sql, board.key())
    return Highlight([row.name for row in found], found[0].feat) if found else None
