"""What there is to say of finished weeks."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.league.calendar import Calendar
from bot.league.counting import MAIN
from bot.store import boards, servers, weeks
from bot.store.boards import HIDDEN, Board, Row
from bot.store.database import Database
from bot.store.weeks import Week

_RESULTS = f"""WITH results AS (
    SELECT player, round, net, blackjack
    FROM rounds JOIN seats ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE week = :week AND counted AND iif(:board = '{MAIN}', ranked, name = :board) AND player NOT IN ({HIDDEN})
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


class Feat(NamedTuple):
    names: list[str]
    amount: int


@dataclass(frozen=True, slots=True)
class Highlights:
    best_round: Feat | None
    longest_run: Feat | None
    most_blackjacks: Feat | None


class Title(NamedTuple):
    week: Week
    names: list[str]
    net: int


@dataclass(frozen=True, slots=True)
class WeekResult:
    week: Week
    calendar: Calendar
    board: str
    """The main one, unless that is empty."""
    title: Title | None
    podium: list[Row]
    highlights: Highlights


async def of_week(db: Database, week: Week) -> WeekResult | None:
    """None for a week with nobody on any board."""
    played = await boards.with_play(db, Board(week.guild, week))
    if not played:
        return None
    board, calendar = Board(week.guild, week, played[0]), (await servers.settings(db, week.guild)).calendar
    title = next((title for title in await titles(db, week.guild) if title.week.id == week.id), None)
    podium = [entry for entry in await boards.rows(db, board, boards.PAGE_SIZE) if entry.rank <= 3]
    return WeekResult(week, calendar, board.name, title, podium, await _highlights(db, board))


async def titles(db: Database, guild: int) -> list[Title]:
    """Every week that had a champion, latest first."""
    sql = f"""SELECT {weeks.COLUMNS}, name, net FROM weeks JOIN champions ON champions.week = weeks.id
        JOIN players ON players.id = champions.player
        JOIN standings ON standings.player = players.id AND standings.week = weeks.id AND board = '{MAIN}'
        WHERE weeks.guild = ? ORDER BY starts DESC, players.id"""
    by_week = groupby(await db.read(sql, (guild,)), lambda row: (Week(*row[:-2]), row[-1]))
    return [Title(week, [row[-2] for row in found], net) for (week, net), found in by_week]


async def _highlights(db: Database, board: Board) -> Highlights:
    async def best(feats: str) -> Feat | None:
        sql = f"""{_RESULTS}, feats AS ({feats}) SELECT name, feat FROM feats JOIN players ON id = player
            WHERE feat > 0 AND feat = (SELECT max(feat) FROM feats) ORDER BY id"""
        found = await db.read(sql, board.key())
        return Feat([name for name, _ in found], found[0][1]) if found else None

    return Highlights(*[await best(feats) for feats in _FEATS])
