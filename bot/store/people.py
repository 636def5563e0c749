"""Stored people: their names, taking them off the boards, and forgetting them."""

from contextlib import suppress
from typing import NamedTuple

from bot.engine.shoe import digest
from bot.engine.table.commands import Actor
from bot.store import servers, weeks
from bot.store.database import Database, Transaction, Unsaved, atomic


class Removal(NamedTuple):
    name: str
    barred: bool
    """From the tables too."""


def mark(guild: int, user: int) -> str:
    return digest(f"removed:{guild}:{user}")


async def rename(db: Database, guild: int, who: Actor) -> None:
    """Bring a stored name up to date, if the disk allows. Someone who is not stored stays so."""
    key = {"guild": guild, "user": who.id, "name": who.name, "handle": who.handle}
    outdated = "guild = :guild AND user = :user AND (name, handle) != (:name, :handle)"
    if await db.read(f"SELECT 1 FROM players WHERE {outdated}", key):
        with suppress(Unsaved):
            await db.write(f"UPDATE players SET name = :name, handle = :handle WHERE {outdated}", key)


@atomic
def remove(transaction: Transaction, guild: int, who: Actor, *, barred: bool) -> bool:
    """Hide someone on every board. Their rounds are counted all the while. False if nothing changed."""
    servers.enrol(transaction, guild)
    sql = "INSERT INTO removals VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET barred = 1 WHERE excluded.barred > barred"
    if changed := transaction.execute(sql, (guild, mark(guild, who.id), barred)).rowcount:
        sql = """INSERT INTO players (guild, user, name, handle, hidden) VALUES (?, ?, ?, ?, 1)
            ON CONFLICT DO UPDATE SET hidden = 1"""
        transaction.execute(sql, (guild, who.id, who.name, who.handle))
        servers.recrown(transaction, guild)
    return bool(changed)


@atomic
def readmit(transaction: Transaction, guild: int, user: int) -> bool:
    """False if they were not removed."""
    sql = "DELETE FROM removals WHERE guild = ? AND mark = ?"
    if changed := transaction.execute(sql, (guild, mark(guild, user))).rowcount:
        transaction.execute("UPDATE players SET hidden = 0 WHERE guild = ? AND user = ?", (guild, user))
        servers.recrown(transaction, guild)
    return bool(changed)


async def is_removed(db: Database, guild: int, user: int) -> bool:
    return bool(await db.read("SELECT 1 FROM removals WHERE guild = ? AND mark = ?", (guild, mark(guild, user))))


async def removed(db: Database, guild: int) -> list[Removal]:
    """Those who have since been forgotten come last, with no name."""
    barred = dict(await db.read("SELECT mark, barred FROM removals WHERE guild = ?", (guild,)))
    sql = "SELECT user, name FROM named_players WHERE guild = ? AND hidden AND user > 0 ORDER BY name"
    named = [Removal(name, barred.pop(mark(guild, user), False)) for user, name in await db.read(sql, (guild,))]
    return [*named, *(Removal("", one) for one in barred.values())]


async def has_played(db: Database, guild: int, user: int) -> bool:
    return bool(await db.look_up("SELECT 1 FROM players WHERE guild = ? AND user = ?", (guild, user)))


async def is_known(db: Database, guild: int, user: int, now: float) -> bool:
    """Whether the server stores anything of them to delete, but for an open table."""
    sql = """SELECT 1 FROM players WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM preferences WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM breaks WHERE guild = :guild AND mark = :mark AND ends <= :now
        UNION ALL SELECT 1 FROM drills WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM crowns WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM benched JOIN weeks ON id = week WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)"""
    return bool(await db.read(sql, {"guild": guild, "user": user, "mark": mark(guild, user), "now": now}))


async def forget(db: Database, guild: int, user: int, now: float) -> weeks.Week:
    """Cut every tie between a person and their rounds, which stay. Returns the week that they sit out."""
    week = await _erase(db, guild, user, now)
    db.preferences.get(guild, {}).pop(user, None)
    await db.wipe_log()
    return week


@atomic
def _erase(transaction: Transaction, guild: int, user: int, now: float) -> weeks.Week:
    key = {"guild": guild, "user": user, "mark": mark(guild, user), "now": now}
    week = weeks.current(transaction, guild, now)
    transaction.execute("INSERT OR IGNORE INTO benched VALUES (?, ?)", (week.id, user))
    for sql in (
        "UPDATE players SET user = -id, name = '', handle = '', hidden = 1 WHERE guild = :guild AND user = :user",
        "DELETE FROM days WHERE guild = :guild AND user = :user",
        "DELETE FROM preferences WHERE guild = :guild AND user = :user",
        "DELETE FROM breaks WHERE guild = :guild AND mark = :mark AND ends <= :now",
        "DELETE FROM drills WHERE guild = :guild AND user = :user",
        "DELETE FROM practice WHERE guild = :guild AND user = :user",
        "DELETE FROM crowns WHERE guild = :guild AND user = :user",
        "DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)",
    ):
        transaction.execute(sql, key)
    return week


async def benched(db: Database, week: weeks.Week, user: int) -> bool:
    return bool(await db.read("SELECT 1 FROM benched WHERE week = ? AND user = ?", (week.id, user)))
