"""Who may not play: those whom an admin has barred, and those on a break.

A break that is over is kept until its person is forgotten, since this machine's clock may be wrong.
"""

from collections.abc import Iterable
from math import inf

from bot.engine.refusal import OnABreak, Refused
from bot.language.phrases import phrase
from bot.store.db.database import Database, Transaction, atomic
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.people import lasting
from bot.store.people.lasting import Kind, Record
from bot.store.servers import servers


def until(db: Database, guild: int, user: int) -> float:
    """When someone may play again. An admin's bar has no end."""
    sql = """SELECT max(ends) FROM (
        SELECT ends FROM breaks WHERE guild = ?1 AND id_hash = ?2
        UNION ALL SELECT ends FROM breaks WHERE guild = ?4 AND id_hash = ?5
        UNION ALL SELECT ?3 FROM removals WHERE guild = ?1 AND id_hash = ?2 AND barred
    )"""
    return db.look_up(sql, (guild, id_hash(guild, user), inf, EVERY_SERVER, id_hash(EVERY_SERVER, user)))[0][0] or 0.0


def among(transaction: Transaction, guild: int, users: Iterable[int], now: float) -> set[int]:
    """Those who may not play."""
    sql = """SELECT id_hash FROM breaks WHERE guild IN (?1, ?2) AND ends > ?3
        UNION SELECT id_hash FROM removals WHERE guild = ?1 AND barred"""
    hashes = {hashed for (hashed,) in transaction.execute(sql, (guild, EVERY_SERVER, now))}
    return {user for user in users if hashes and hashes & {id_hash(guild, user), id_hash(EVERY_SERVER, user)}}


def check(db: Database, guild: int, user: int, now: float) -> None:
    if (ends := until(db, guild, user)) == inf:
        raise Refused(phrase("An admin has stopped you from playing in this server. Ask them to readmit you."))
    if now < ends:
        raise OnABreak(ends)


@atomic
def begin_break(transaction: Transaction, guild: int, user: int, ends: float) -> float:
    """Returns its end, which is never earlier than that of a break already begun."""
    return _begin_break(transaction, Record(Kind.BREAK, guild, id_hash(guild, user), ends))


@atomic
def put_in_force(transaction: Transaction, record: Record, user: int | None) -> None:
    """A break, removal or readmission that the database lacks. `user` is None if they are not stored."""
    if record.kind is Kind.BREAK:
        _begin_break(transaction, record)
        return
    key = {"guild": record.guild, "id_hash": record.id_hash, "user": user, "hidden": record.kind is not Kind.READMITTED}
    servers.enrol(transaction, record.guild)
    transaction.execute("DELETE FROM removals WHERE guild = :guild AND id_hash = :id_hash", key)
    if key["hidden"]:
        transaction.execute(
            "INSERT INTO removals VALUES (?, ?, ?)", (record.guild, record.id_hash, record.kind is Kind.BARRED)
        )
    transaction.execute("UPDATE players SET hidden = :hidden WHERE guild = :guild AND user = :user", key)
    servers.note_role_due(transaction, record.guild)
    lasting.store(transaction, record)


def _begin_break(transaction: Transaction, record: Record) -> float:
    sql = "INSERT INTO breaks VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET ends = max(ends, excluded.ends) RETURNING ends"
    servers.enrol(transaction, record.guild)
    lasting.store(transaction, record)
    return float(transaction.execute(sql, (record.guild, record.id_hash, record.at)).fetchone()[0])


async def on_a_break(db: Database, guild: int, user: int, now: float) -> bool:
    sql = "SELECT 1 FROM breaks WHERE guild IN (?, ?) AND id_hash IN (?, ?) AND ends > ?"
    return bool(await db.read(sql, (guild, EVERY_SERVER, id_hash(guild, user), id_hash(EVERY_SERVER, user), now)))
