"""This module stores people's names and last stakes, and takes people off the boards or puts them back."""

from contextlib import suppress
from typing import NamedTuple

from bot.engine.amounts import Counters
from bot.engine.table.commands import Actor
from bot.store.db.database import Database, Transaction, Unsaved, atomic
from bot.store.db.hashes import id_hash
from bot.store.people import lasting
from bot.store.people.lasting import Kind
from bot.store.servers import servers


class Removal(NamedTuple):
    """A removal names someone whom an admin has taken off the boards."""

    name: str
    barred: bool
    """Someone who is barred is kept from the tables too."""


def enrol(transaction: Transaction, guild: int, user: int, name: str, username: str) -> None:
    """Give someone the row that their rounds and cups refer to, or bring its names up to date."""
    sql = """INSERT INTO players (guild, user, name, username, hidden)
        VALUES (?1, ?2, ?3, ?4, ?2 < 0 OR EXISTS (SELECT 1 FROM removals WHERE guild = ?1 AND id_hash = ?5))
        ON CONFLICT DO UPDATE SET name = ?3, username = ?4 WHERE (name, username) != (?3, ?4)"""
    transaction.execute(sql, (guild, user, name, username, id_hash(guild, user)))


async def note_name(db: Database, guild: int, who: Actor) -> None:
    """Bring a stored name up to date, if the disk allows. Someone who is not stored stays so."""
    key = {"guild": guild, "user": who.id, "name": who.name, "username": who.username}
    outdated = "guild = :guild AND user = :user AND (name, username) != (:name, :username)"
    if await db.read(f"SELECT 1 FROM players WHERE {outdated}", key):
        with suppress(Unsaved):
            await db.write(f"UPDATE players SET name = :name, username = :username WHERE {outdated}", key)


@atomic
def remove(transaction: Transaction, guild: int, who: Actor, now: float, *, barred: bool) -> bool:
    """Hide someone on every board, and bar them from play if asked. Return False if that changes nothing.

    Their rounds go on being counted while they are hidden.
    """
    servers.enrol(transaction, guild)
    sql = "INSERT INTO removals VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET barred = 1 WHERE excluded.barred > barred"
    changed = transaction.execute(sql, (guild, id_hash(guild, who.id), barred)).rowcount
    if changed:
        sql = """INSERT INTO players (guild, user, name, username, hidden) VALUES (?, ?, ?, ?, 1)
            ON CONFLICT DO UPDATE SET hidden = 1"""
        transaction.execute(sql, (guild, who.id, who.name, who.username))
        lasting.store_moderation(transaction, Kind.BARRED if barred else Kind.REMOVED, guild, who.id, now)
        servers.note_role_due(transaction, guild)
    return bool(changed)


@atomic
def readmit(transaction: Transaction, guild: int, user: int, now: float) -> bool:
    """Put someone back on the boards and lift any bar. Return False if they had not been removed."""
    sql = "DELETE FROM removals WHERE guild = ? AND id_hash = ?"
    changed = transaction.execute(sql, (guild, id_hash(guild, user))).rowcount
    if changed:
        transaction.execute("UPDATE players SET hidden = 0 WHERE guild = ? AND user = ?", (guild, user))
        lasting.store_moderation(transaction, Kind.READMITTED, guild, user, now)
        servers.note_role_due(transaction, guild)
    return bool(changed)


async def is_removed(db: Database, guild: int, user: int) -> bool:
    return bool(await db.read("SELECT 1 FROM removals WHERE guild = ? AND id_hash = ?", (guild, id_hash(guild, user))))


async def removed(db: Database, guild: int) -> list[Removal]:
    """List a server's removed people by name. Those who have since been forgotten come last, with no name."""
    barred_by_hash = dict(await db.read("SELECT id_hash, barred FROM removals WHERE guild = ?", (guild,)))
    sql = "SELECT user, name FROM named_players WHERE guild = ? AND hidden AND user > 0 ORDER BY name"
    named = []
    for user, name in await db.read(sql, (guild,)):
        barred = barred_by_hash.pop(id_hash(guild, user), False)
        named.append(Removal(name, barred))
    forgotten = [Removal("", barred) for barred in barred_by_hash.values()]
    return [*named, *forgotten]


def has_played(db: Database, guild: int, user: int) -> bool:
    """Tell whether someone has played or dealt a settled round in a server."""
    sql = """SELECT 1 FROM players AS me WHERE guild = ? AND user = ?
        AND (EXISTS (SELECT 1 FROM seats WHERE player = me.id) OR EXISTS (SELECT 1 FROM rounds WHERE dealer = me.id))"""
    return bool(db.read_by_key(sql, (guild, user)))


def rounds_played(db: Database, guild: int, user: int, most: int) -> int:
    """Count someone's settled rounds in a server, but no further than `most`."""
    sql = """SELECT count(*) FROM (
        SELECT 1 FROM seats WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?) LIMIT ?
    )"""
    ((rounds,),) = db.read_by_key(sql, (guild, user, most))
    return int(rounds)


def last_stake(db: Database, guild: int, user: int) -> Counters:
    """Return the stake that someone last chose in a server, outside a cup, or 0 if they have chosen none."""
    found = db.read_by_key("SELECT last_stake FROM players WHERE guild = ? AND user = ?", (guild, user))
    return next((stake for (stake,) in found), Counters(0))


def note_stake(transaction: Transaction, guild: int, user: int, stake: Counters) -> None:
    sql = "UPDATE players SET last_stake = ?3 WHERE guild = ?1 AND user = ?2 AND last_stake != ?3"
    transaction.execute(sql, (guild, user, stake))
