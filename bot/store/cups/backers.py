"""This module stores who backs each finalist. Backers are kept only until the cup's end has been posted."""

from bot.engine.rules import MOST_SEATS
from bot.engine.table.commands import Actor
from bot.store.db.database import Database, Transaction, atomic


@atomic
def choose(transaction: Transaction, guild: int, cup: int, who: Actor, finalist: int | None) -> tuple[int, ...]:
    """Save whom someone backs, by their place among the finalists, or that they back nobody. Return the new counts."""
    transaction.execute("DELETE FROM backers WHERE cup = ? AND user = ?", (cup, who.id))
    if finalist is not None:
        transaction.execute("INSERT INTO backers VALUES (?, ?, ?, ?, ?)", (guild, who.id, who.name, cup, finalist))
    return counts(transaction, cup)


def counts(transaction: Transaction, cup: int) -> tuple[int, ...]:
    """Count each finalist's backers. If nobody has any, the result is empty."""
    found = dict(transaction.execute("SELECT finalist, count(*) FROM backers WHERE cup = ? GROUP BY finalist", (cup,)))
    return tuple(found.get(finalist, 0) for finalist in range(MOST_SEATS)) if found else ()


def choice_of(db: Database, cup: int, user: int) -> int | None:
    """Return the place among the finalists of the person whom someone backs, or None if they back nobody."""
    found = db.read_by_key("SELECT finalist FROM backers WHERE cup = ? AND user = ?", (cup, user))
    return next((finalist for (finalist,) in found), None)


async def names(db: Database, cup: int, finalists: list[int]) -> list[str]:
    """Name those who back any of these finalists, the earliest first."""
    rows = await db.read("SELECT name, finalist FROM backers WHERE cup = ? ORDER BY rowid", (cup,))
    return [row.name for row in rows if row.finalist in finalists]


def drop(transaction: Transaction, cup: int) -> None:
    transaction.execute("DELETE FROM backers WHERE cup = ?", (cup,))
