"""Who may not play: those whom an admin has barred, and those on a break.

A break that is over is kept until its person is forgotten, since the clock that says so may be wrong.
"""

from math import inf

from bot.store import people, servers
from bot.store.database import Database, Transaction, atomic


async def load(db: Database, guild: int) -> dict[str, float]:
    """When each bar ends, by its person's mark. An admin's has no end."""
    sql = """SELECT mark, max(ends) FROM (
        SELECT mark, ends FROM breaks WHERE guild = :guild
        UNION ALL SELECT mark, :never FROM removals WHERE guild = :guild AND barred
    ) GROUP BY mark"""
    return dict(await db.look_up(sql, {"guild": guild, "never": inf}))


@atomic
def begin_break(transaction: Transaction, guild: int, user: int, ends: float) -> float:
    """Returns its end, which is never earlier than that of a break already begun."""
    sql = "INSERT INTO breaks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ends = max(ends, excluded.ends) RETURNING ends"
    servers.enrol(transaction, guild)
    return float(transaction.execute(sql, (guild, people.mark(guild, user), ends)).fetchone()[0])


async def on_a_break(db: Database, guild: int, user: int, now: float) -> bool:
    sql = "SELECT 1 FROM breaks WHERE guild = ? AND mark = ? AND ends > ?"
    return bool(await db.read(sql, (guild, people.mark(guild, user), now)))
