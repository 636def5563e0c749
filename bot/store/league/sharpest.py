"""This module names each week's sharpest player, who is the one whose decisions were the most accurate.

Between players who are equally accurate, the one who made more decisions wins.
"""

from typing import Any, NamedTuple

from bot.league.champion import SHARPEST_DECISIONS
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league.boards import HIDDEN

_DUE = """SELECT id, guild, revision FROM periods WHERE sharpest_due
    AND NOT EXISTS (SELECT 1 FROM rounds INDEXED BY ungraded_rounds WHERE NOT graded AND week = periods.id)"""
_BEST = f"""WITH accuracies AS (
        SELECT player, sum(decisions) AS decided,
            1 - total((SELECT count(*) FROM mistakes WHERE round = seats.round AND spot = seats.spot)) / sum(decisions)
            AS accuracy
        FROM rounds JOIN seats ON round = rounds.id WHERE week = :week AND ranked AND NOT void
        AND (player NOT IN ({HIDDEN}) OR player IN (SELECT player FROM sharpest WHERE period = :week))
        GROUP BY player HAVING decided >= {SHARPEST_DECISIONS} AND accuracy > 0
    )
    SELECT player, accuracy FROM (SELECT *, rank() OVER (ORDER BY accuracy DESC, decided DESC) AS place FROM accuracies)
    WHERE place = 1"""


class Sharpest(NamedTuple):
    names: list[str]
    accuracy: float


async def name_due(db: Database) -> None:
    """Name the sharpest player of each week that has closed or that a void has changed, once its rounds are graded."""
    for week in await db.read(_DUE):
        await _save(db, week, await db.read(_BEST, {"guild": week.guild, "week": week.id}))


@atomic
def _save(transaction: Transaction, week: Any, best: list[Any]) -> None:
    """Store a week's sharpest players, unless a void has changed the week since they were worked out."""
    sql = "UPDATE periods SET sharpest_due = 0 WHERE id = ? AND revision = ? AND sharpest_due"
    if transaction.execute(sql, (week.id, week.revision)).rowcount:
        transaction.execute("DELETE FROM sharpest WHERE period = ?", (week.id,))
        rows = [(player, week.id, accuracy) for player, accuracy in best]
        transaction.executemany("INSERT INTO sharpest VALUES (?, ?, ?)", rows)


async def by_week(db: Database, guild: int, *, with_hidden: bool = True) -> dict[int | None, Sharpest]:
    """Return a server's sharpest players by the ids of their weeks."""
    sql = """SELECT period, name, accuracy FROM periods JOIN sharpest ON period = periods.id
        JOIN named_players AS players ON players.id = player
        WHERE periods.guild = ? AND span = 'week' AND (? OR NOT hidden) ORDER BY players.id"""
    found: dict[int | None, Sharpest] = {}
    for week, name, accuracy in await db.read(sql, (guild, with_hidden)):
        found.setdefault(week, Sharpest([], accuracy)).names.append(name)
    return found


async def count(db: Database, guild: int, user: int) -> int:
    """Count the weeks in which someone was the sharpest player."""
    sql = "SELECT count(*) FROM sharpest WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?)"
    ((weeks,),) = await db.read(sql, (guild, user))
    return int(weeks)
