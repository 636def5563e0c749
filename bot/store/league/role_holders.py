"""This module stores who should have the champion's role, and who does have it."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers import servers

_ADD = "INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)"


class RoleHolder(Struct, frozen=True, tag=True):
    """A role holder is someone to whom the bot has given a champion's role."""

    guild: int
    user: int
    role: int


async def with_changes(db: Database) -> set[int]:
    """Return the servers in which the champion's role may be on the wrong people."""
    return {guild for (guild,) in await db.read("SELECT guild FROM servers WHERE role_changes_due")}


async def changes_due(db: Database, guild: int) -> int:
    """Count the changes that may have affected a server's champion's role since it was last put right."""
    found = await db.read("SELECT role_changes_due FROM servers WHERE guild = ?", (guild,))
    return int(found[0].role_changes_due) if found else 0


async def note_role_moved(db: Database, guild: int, changes: int, *, refused: bool) -> None:
    """Note that this many changes have been seen to, and whether Discord refused. Any later changes are still due."""
    sql = "UPDATE servers SET role_changes_due = role_changes_due - ?, role_refused = ? WHERE guild = ?"
    await db.write(sql, (changes, refused, guild))


async def refused(db: Database, guild: int) -> bool:
    """Tell whether Discord refused the last attempt to move a server's champion's role."""
    return bool(await db.read("SELECT 1 FROM servers WHERE guild = ? AND role_refused", (guild,)))


async def check_again(db: Database, guild: int) -> None:
    """Make a server's champion's role due to be put right, and forget that Discord refused to move it."""
    sql = "UPDATE servers SET role_changes_due = role_changes_due + 1, role_refused = 0 WHERE guild = ?"
    await db.write(sql, (guild,))


def role_of(db: Database, guild: int, user: int) -> int | None:
    """Return the role that the bot has given someone, unless a change is due or Discord has refused to move it."""
    sql = """SELECT role FROM role_holders JOIN servers USING (guild)
        WHERE guild = ? AND user = ? AND NOT (role_refused OR role_changes_due)"""
    return next((role for (role,) in db.read_by_key(sql, (guild, user))), None)


async def reigning(db: Database, guild: int, now: float) -> list[int]:
    """List the champions of the last closed week that had play, but for any who are off the boards.

    A wrong clock may have closed a week that lies ahead, so a week that has really ended is preferred.
    """
    sql = """SELECT user FROM champions JOIN players ON id = player WHERE NOT hidden AND period = (
        SELECT id FROM periods WHERE guild = ?1 AND span = 'week' AND state != 'open'
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND period = periods.id)
        ORDER BY ends <= ?2 DESC, starts DESC LIMIT 1)"""
    return [user for (user,) in await db.read(sql, (guild, now))]


async def of(db: Database, guild: int | None = None) -> set[RoleHolder]:
    """Return the people to whom the bot has given the role, in one server or in all."""
    rows = await db.read("SELECT * FROM role_holders WHERE guild = coalesce(?, guild)", (guild,))
    return {RoleHolder(*row) for row in rows}


async def add(db: Database, holder: RoleHolder) -> None:
    await db.write(_ADD, astuple(holder))


@atomic
def recall(transaction: Transaction, holders: Iterable[RoleHolder]) -> None:
    """Store holders who were given the role after a restored backup was made, so that it can be taken off them."""
    for holder in holders:
        servers.enrol(transaction, holder.guild)
        transaction.execute(_ADD, astuple(holder))
        servers.note_role_due(transaction, holder.guild)


async def remove(db: Database, holder: RoleHolder) -> None:
    await db.write("DELETE FROM role_holders WHERE guild = ? AND user = ? AND role = ?", astuple(holder))
