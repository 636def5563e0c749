"""The end of a week: closing it, and how far its announcement has come."""

from enum import StrEnum, auto
from typing import NamedTuple

from bot.league.champion import LEAST_ROUNDS, Contender, champions
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import weeks
from bot.store.league.boards import HIDDEN, Board
from bot.store.league.weeks import Week
from bot.store.servers import servers

_ELIGIBLE = f"""FROM standings WHERE guild = :guild AND week = :week AND board = :board
    AND rounds >= {LEAST_ROUNDS} AND player NOT IN ({HIDDEN})"""
_CONTENDERS = f"SELECT player, net, rounds {_ELIGIBLE} AND net >= (SELECT net {_ELIGIBLE} ORDER BY net DESC LIMIT 1)"


class Trouble(StrEnum):
    """Why a week was not announced."""

    NOWHERE = auto()
    REFUSED = auto()


class Attempt(NamedTuple):
    """Where an announcement that may or may not have landed is to be looked for."""

    channel: int
    after_message: int


async def close_due_weeks(db: Database, now: float) -> None:
    await db.transact(lambda transaction: weeks.reopen_premature(transaction, now))
    for week in await _weeks(db, "state = 'open' AND ends <= ?", now):
        await _close(db, week, now)


@atomic
def _close(transaction: Transaction, week: Week, now: float) -> None:
    """Once its last round has settled, its champions are named and its notes on forgotten people are deleted."""
    key = Board(week.guild, week).key(now=now)
    sql = """UPDATE weeks SET state = 'closed', closed_at = :now WHERE id = :week AND state = 'open' AND ends <= :now
        AND NOT EXISTS (SELECT 1 FROM tables WHERE guild = :guild AND dealt_at >= starts AND dealt_at < ends)"""
    if transaction.execute(sql, key).rowcount:
        for player in champions(map(Contender._make, transaction.execute(_CONTENDERS, key))):
            transaction.execute("INSERT INTO champions (player, week) VALUES (?, ?)", (player, week.id))
        transaction.execute("DELETE FROM sitting_out WHERE week = :week", key)
        servers.note_role_due(transaction, week.guild)


async def with_unannounced(db: Database) -> set[int]:
    return {week.guild for week in await _weeks(db, "state = 'closed'")}


async def unannounced(db: Database, guild: int) -> list[Week]:
    """Oldest first."""
    return await _weeks(db, "state = 'closed' AND guild = ?", guild)


async def attempted(db: Database, week: Week) -> Attempt | None:
    found = await db.read("SELECT posted_in, posted_after FROM weeks WHERE id = ? AND posted_in", (week.id,))
    return Attempt(*found[0]) if found else None


async def note_attempt(db: Database, week: Week, attempt: Attempt) -> None:
    await db.write("UPDATE weeks SET posted_in = ?, posted_after = ? WHERE id = ?", (*attempt, week.id))


async def finish(db: Database, week: Week, trouble: Trouble | None = None) -> None:
    await db.write("UPDATE weeks SET state = 'done', trouble = ? WHERE id = ? AND state = 'closed'", (trouble, week.id))


async def last_trouble(db: Database, guild: int) -> tuple[Trouble, int | None] | None:
    """Why the last finished week was not announced, with the channel that was tried."""
    sql = "SELECT trouble, posted_in FROM weeks WHERE guild = ? AND state = 'done' ORDER BY starts DESC LIMIT 1"
    return next(
        ((Trouble(week.trouble), week.posted_in) for week in await db.read(sql, (guild,)) if week.trouble), None
    )


async def busiest_channels(db: Database, week: Week) -> list[int]:
    """By play at shared tables."""
    sql = """SELECT channel FROM rounds WHERE week = ? AND in_public
        GROUP BY channel ORDER BY count(*) DESC, min(id) LIMIT 25"""
    return [channel for (channel,) in await db.read(sql, (week.id,))]


async def _weeks(db: Database, condition: str, *parameters: float) -> list[Week]:
    sql = f"SELECT {weeks.COLUMNS} FROM weeks WHERE state != 'done' AND {condition}"
    return sorted(map(Week._make, await db.read(sql, parameters)), key=lambda week: (week.guild, week.starts))
