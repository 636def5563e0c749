"""This module stores each person's latest drill, and every answer that they have given in practice."""

from bot.engine.round.grades import Attempt, Situation
from bot.engine.round.state import Move
from bot.store.db.database import Database, Transaction, atomic
from bot.store.people.stats import MY_SEATS
from bot.store.servers import servers

_ATTEMPTS = f"""SELECT kind, points, up, best, max(at) AS at, iif(correct, day, NULL) AS right_on FROM (
        SELECT kind, points, up, best, at, day, correct FROM practice WHERE guild = :guild AND user = :user
        UNION ALL SELECT kind, mistakes.points, up, best, ended_at, NULL, 0
        FROM seats JOIN mistakes USING (round, spot) JOIN rounds ON id = round WHERE {MY_SEATS}
    ) WHERE at <= :now GROUP BY kind, points, up, best, right_on"""


def latest_drill(db: Database, guild: int, user: int) -> bytes | None:
    """Return someone's latest drill as it was encoded, or None if they have had no drill."""
    found = db.read_by_key("SELECT CAST(drill AS BLOB) FROM drills WHERE guild = ? AND user = ?", (guild, user))
    return found[0][0] if found else None


@atomic
def save(
    transaction: Transaction, guild: int, user: int, drill: bytes, answered: tuple[Attempt, int] | None = None
) -> None:
    """Store someone's latest drill. `answered` has the answer that they have just given, if any, and its day."""
    servers.enrol(transaction, guild)
    transaction.execute("REPLACE INTO drills VALUES (?, ?, ?)", (guild, user, drill.decode()))
    if answered:
        attempt, day = answered
        correct = attempt.right_on is not None
        row = guild, user, attempt.at, day, *attempt.situation, attempt.best, correct
        transaction.execute("INSERT INTO practice VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


async def attempts(db: Database, guild: int, user: int, now: float) -> list[Attempt]:
    """List for each situation someone's last miss, in play or in practice, and their last right answer of each day."""
    return [
        Attempt(Situation(row.kind, row.points, row.up), Move(row.best), row.at, row.right_on)
        for row in await db.read(_ATTEMPTS, {"guild": guild, "user": user, "now": now})
    ]
