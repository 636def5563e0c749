"""Who should have the champion's role, and who does."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers import servers

_ADD = "INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)"


class RoleHolder(Struct, frozen=True, tag=True):
    guild: int
    user: int
    role: int


async def with_changes(db: Database) -> set[int]:
    return {guild for (guild,) in await db.read("SELECT guild FROM servers WHERE role_changes_due")}


async def due(db: Database, guild: int) -> int:
    """The changes since its champion's role was last put right."""
    return sum(
        changes for (changes,) in await db.read("SELECT role_changes_due FROM servers WHERE guild = ?", (guild,))
    )


async def note_role_moved(db: Database, guild: int, changes: int, *, refused: bool) -> None:
    """So many changes have been seen to. Any that came meanwhile are still due."""
    sql = "UPDATE servers SET role_changes_due = role_changes_due - ?, role_refused = ? WHERE guild = ?"
    await db.write(sql, (changes, refused, guild))


async def refused(db: Database, guild: int) -> bool:
    return bool(await db.read("SELECT 1 FROM servers WHERE guild = ? AND role_refused", (guild,)))


async def check_again(db: Database, guild: int) -> None:
    await db.write(
        "UPDATE servers SET role_changes_due = role_changes_due + 1, role_refused = 0 WHERE guild = ?", (guild,)
    )


def role_of(db: Database, guild: int, user: int) -> int | None:
    """The role that someone should have, unless Discord has refused to give it."""
    sql = """SELECT role FROM role_holders JOIN servers USING (guild)
        WHERE guild = ? AND user = ? AND NOT (role_refused OR role_changes_due)"""
    return next((role for (role,) in db.read_by_key(sql, (guild, user))), None)


async def reigning(db: Database, guild: int, now: float) -> list[int]:
    """The champions of the last closed week that had play. A wrong clock may have closed one that lies ahead."""
    sql = """SELECT user FROM champions JOIN players ON id = player WHERE NOT hidden AND period = (
        SELECT id FROM periods WHERE guild = ?1 AND span = 'week' AND state != 'open'
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND period = periods.id)
        ORDER BY ends <= ?2 DESC, starts DESC LIMIT 1)"""
    return [user for (user,) in await db.read(sql, (guild, now))]


async def of(db: Database, guild: int | None = None) -> set[RoleHolder]:
    """Those whom the bot has given the role, in one server or in all."""
    return {
        RoleHolder(*row)
        for row in await db.read("SELECT * FROM role_holders WHERE guild = coalesce(?, guild)", (guild,))
    }


async def add(db: Database, holder: RoleHolder) -> None:
    await db.write(_ADD, astuple(holder))


@atomic
def recall(transaction: Transaction, holders: Iterable[RoleHolder]) -> None:
    """Those who were given the role after the database's own time, so that it can be taken off them."""
    for holder in holders:
        servers.enrol(transaction, holder.guild)
        transaction.execute(_ADD, astuple(holder))
        servers.note_role_due(transaction, holder.guild)


async def remove(db: Database, holder: RoleHolder) -> None:
    await db.write("DELETE FROM role_holders WHERE guild = ? AND user = ? AND role = ?", astuple(holder))
