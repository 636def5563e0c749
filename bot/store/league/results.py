"""What there is to say of a week, finished or not."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.league.calendar import Calendar
from bot.league.champion import LEAST_ROUNDS, rounds_needed
from bot.league.counting import MAIN
from bot.store.db.database import Database
from bot.store.league import boards, weeks
from bot.store.league.boards import HIDDEN, Board, Row
from bot.store.league.weeks import Week
from bot.store.servers import servers

_RESULTS = f"""WITH results AS (
    SELECT player, round, net, blackjack, dealt_at
    FROM rounds JOIN seats ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE week = :week AND dealt_at >= :since AND counted AND NOT void
    AND iif(:board = '{MAIN}', ranked, name = :board) AND player NOT IN ({HIDDEN})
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
_COURSE = """SELECT max(dealt_at), sum(sum(net)) OVER (ORDER BY max(dealt_at)) FROM results
    WHERE player = (SELECT id FROM players WHERE guild = :guild AND user = :user)
    GROUP BY CAST(dealt_at / 3600 AS INTEGER) ORDER BY 1"""
_RUNNERS = 5


class Feat(NamedTuple):
    names: list[str]
    amount: Halves


@dataclass(frozen=True, slots=True)
class Highlights:
    best_round: Feat | None
    longest_run: Feat | None
    most_blackjacks: Feat | None


class Title(NamedTuple):
    week: Week
    champions: dict[int, str]
    """Their names, by user."""
    net: Halves


class Runner(NamedTuple):
    entry: Row
    course: list[tuple[float, int]]
    """Their total at the end of each hour in which they played."""


@dataclass(frozen=True, slots=True)
class Overview:
    """What a standing board shows."""

    week: Week
    top: list[Row]
    best_today: Feat | None
    last_title: Title | None


@dataclass(frozen=True, slots=True)
class WeekResult:
    week: Week
    calendar: Calendar
    board: str
    """The main one, unless that is empty."""
    title: Title | None
    podium: list[Row]
    """Of those with enough rounds, if the week has a champion."""
    short: list[Row]
    """Who would have been on it, with more rounds."""
    race: list[Runner]
    highlights: Highlights


async def of_week(db: Database, week: Week) -> WeekResult | None:
    """None for a week with nobody on any board."""
    played = await boards.with_play(db, Board(week.guild, week))
    if not played:
        return None
    board, calendar = Board(week.guild, week, played[0]), servers.settings(db, week.guild).calendar
    title = next((title for title in await titles(db, week.guild) if title.week.id == week.id), None)
    top = await boards.rows(db, board, boards.PAGE_SIZE)
    placed = await boards.rows(db, board, boards.PAGE_SIZE, least_rounds=LEAST_ROUNDS) if title else top
    podium = [entry for entry in placed if entry.rank <= 3]
    short = [entry for entry in top if title and entry.rank <= 3 and rounds_needed(entry.rounds)]
    leaders = list({entry.user: entry for entry in (*podium, *top)}.values())[:_RUNNERS]
    race = [Runner(one, await db.read(f"{_RESULTS} {_COURSE}", board.key(user=one.user, since=0))) for one in leaders]
    highlights = Highlights(*[await _best(db, board, feats) for feats in _FEATS])
    return WeekResult(week, calendar, board.name, title, podium, short, race, highlights)


async def overview(db: Database, guild: int, now: float) -> Overview:
    week, calendar = await weeks.present(db, guild, now), servers.settings(db, guild).calendar
    board, today = Board(guild, week), calendar.day_around(now)[0]
    best = await _best(db, board, "SELECT player, sum(net) AS feat FROM results GROUP BY player", since=today)
    last = next((title for title in await titles(db, guild, with_hidden=False) if title.week.ends == week.starts), None)
    return Overview(week, await boards.rows(db, board, boards.PAGE_SIZE), best, last)


async def titles(db: Database, guild: int, *, with_hidden: bool = True) -> list[Title]:
    """Every week that had a champion, latest first."""
    sql = f"""SELECT {weeks.COLUMNS}, user, name, net FROM weeks JOIN champions ON champions.week = weeks.id
        JOIN named_players AS players ON players.id = champions.player
        JOIN standings ON standings.player = players.id AND standings.week = weeks.id AND board = '{MAIN}'
        WHERE weeks.guild = ? AND (? OR NOT hidden) ORDER BY starts DESC, players.id"""
    by_week = groupby(
        await db.read(sql, (guild, with_hidden)),
        lambda row: (Week(row.id, row.guild, row.starts, row.ends, row.state), row.net),
    )
    return [Title(week, {row.user: row.name for row in found}, net) for (week, net), found in by_week]


async def _best(db: Database, board: Board, feats: str, since: float = 0) -> Feat | None:
    sql = f"""{_RESULTS}, feats AS ({feats}) SELECT name, feat FROM feats JOIN named_players ON id = player
        WHERE feat > 0 AND feat = (SELECT max(feat) FROM feats) ORDER BY id"""
    found = await db.read(sql, board.key(since=since))
    return Feat([row.name for row in found], found[0].feat) if found else None
