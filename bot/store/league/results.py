"""What there is to say of a week or a month, finished or not."""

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
_FEATS = (
    "SELECT player, max(net) AS feat FROM results GROUP BY player",
    # Wins with the same number of losses before them are one run. A push does not break it.
    """SELECT player, max(wins) AS feat FROM (
        SELECT player, sum(net > 0) AS wins
        FROM (SELECT player, net, sum(net < 0) OVER (PARTITION BY player ORDER BY round) AS losses FROM results)
        GROUP BY player, losses
    ) GROUP BY player""",
    "SELECT player, sum(blackjack) AS feat FROM results GROUP BY player",
)
_COURSE = f"""SELECT max(dealt_at), sum(sum(net)) OVER (ORDER BY max(dealt_at))
    FROM seats CROSS JOIN rounds ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE player = (SELECT id FROM players WHERE guild = :guild AND user = :user)
    AND rounds.{{span}} = :period AND {_ON_THE_BOARD} GROUP BY CAST(dealt_at / 3600 AS INTEGER) ORDER BY 1"""
_RUNNERS = 5


class Feat(NamedTuple):
    names: list[str]
    amount: float


@dataclass(frozen=True, slots=True)
class Highlights:
    best_round: Feat | None = None
    longest_run: Feat | None = None
    most_blackjacks: Feat | None = None
    sharpest: Sharpest | None = None


class Runner(NamedTuple):
    entry: Row
    course: list[tuple[float, Halves]]
    """Their total at the end of each hour in which they played."""


@dataclass(frozen=True, slots=True)
class Overview:
    """What a standing board shows."""

    week: Period
    top: list[Row]
    best_today: list[Row]
    yesterday: Title | None
    last_week: Title | None
    next_cup: float | None


@dataclass(frozen=True, slots=True)
class Result:
    period: Period
    calendar: Calendar
    board: str
    """The main one, unless that is empty."""
    title: Title | None
    podium: list[Row]
    """Of those who could have won, if there is a champion."""
    short: list[Row]
    """Who would have been on it, with more rounds."""
    race: list[Runner]
    days: list[Title]
    """Earliest first."""
    highlights: Highlights


async def of(db: Database, period: Period) -> Result | None:
    """None for a week with nobody on any board, and for a month with no champion."""
    played, title = await boards.with_play(db, Board(period)), await titles.of(db, period)
    if not played or (period.span is Span.MONTH and not title):
        return None
    board, least = Board(period, played[0]), period.least_rounds or 0
    top = await boards.rows(db, board, boards.PAGE_SIZE)
    podium = [entry for entry in (await _contenders(db, board, title) if title else top) if entry.rank <= 3]
    short = [entry for entry in top if title and entry.rank <= 3 and entry.rounds < least]
    leaders = list({entry.user: entry for entry in (*podium, *top)}.values())[:_RUNNERS]
    race = [Runner(one, await db.read(_COURSE.format(span=period.span), board.key(user=one.user))) for one in leaders]
    days = await titles.won(db, period.guild, Span.DAY, period, with_hidden=False)
    highlights = await _highlights(db, board) if period.span is Span.WEEK else Highlights()
    calendar = servers.settings(db, period.guild).calendar
    return Result(period, calendar, board.name, title, podium, short, race, days[::-1], highlights)


async def overview(db: Database, guild: int, now: float) -> Overview:
    today, week = (periods.current(db, guild, span, now) for span in (Span.DAY, Span.WEEK))
    best = [row for row in await boards.rows(db, Board(today), boards.PAGE_SIZE) if row.rank == 1 and row.net > 0]
    yesterday, last_week = [
        await titles.of(db, periods.before(db, period), with_hidden=False) for period in (today, week)
    ]
    top = await boards.rows(db, Board(week), boards.PAGE_SIZE)
    return Overview(week, top, best, yesterday, last_week, cup_times.next_start(db, guild, now))


async def _contenders(db: Database, board: Board, title: Title) -> list[Row]:
    """Ranked among themselves, and below any champion who has since left the boards."""
    enough = await boards.rows(db, board, boards.PAGE_SIZE, least_rounds=board.period.least_rounds or 0)
    eligible = [row for row in enough if not db.read_by_key(*periods.wiped(board.period, row.user))]
    nets = {row.user: row.net for row in eligible} | dict.fromkeys(title.champions, title.net)
    return [row._replace(rank=1 + sum(net > row.net for net in nets.values())) for row in eligible]


async def _highlights(db: Database, board: Board) -> Highlights:
    best_round, longest_run, most_blackjacks = [await _best(db, board, feats) for feats in _FEATS]
    named = await sharpest.by_week(db, board.period.guild, with_hidden=False)
    return Highlights(best_round, longest_run, most_blackjacks, named.get(board.period.id))


async def _best(db: Database, board: Board, feats: str) -> Feat | None:
    sql = f"""{_RESULTS}, feats AS ({feats}) SELECT name, feat FROM feats JOIN named_players ON id = player
        WHERE feat > 0 AND feat = (SELECT max(feat) FROM feats) ORDER BY id"""
    found = await db.read(sql, board.key())
    return Feat([row.name for row in found], found[0].feat) if found else None
