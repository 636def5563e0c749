"""This module stores who may not play: people whom an admin has barred, and people who are on a break.

A break is a lasting record, so it outlives its server. Only Discord's clock ends a break, as this machine's may be
wrong.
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

_BREAK_ENDS = "SELECT at AS ends FROM lasting WHERE id_hash IN (?1, ?2) AND kind = 'break'"


def until(db: Database, guild: int, user: int) -> float:
    """Return when someone may play again. That is infinity if an admin has barred them, and 0 if nothing stops them."""
    sql = f"""SELECT max(ends) FROM (
        {_BREAK_ENDS} UNION ALL SELECT ?4 FROM removals WHERE guild = ?3 AND id_hash = ?1 AND barred
    )"""
    ((ends,),) = db.read_by_key(sql, (id_hash(guild, user), id_hash(EVERY_SERVER, user), guild, inf))
    return ends or 0.0


def among(transaction: Transaction, guild: int, users: Iterable[int], now: float) -> set[int]:
    """Return which of these people may not play."""
    sql = """SELECT id_hash FROM lasting WHERE kind = 'break' AND guild IN (?1, ?2) AND at > ?3
        UNION SELECT id_hash FROM removals WHERE guild = ?1 AND barred"""
    hashes = {hashed for (hashed,) in transaction.execute(sql, (guild, EVERY_SERVER, now))}
    if not hashes:  # This is the usual case, and it saves hashing each of a large cup's entrants.
        return set()
    return {user for user in users if id_hash(guild, user) in hashes or id_hash(EVERY_SERVER, user) in hashes}


def check(db: Database, guild: int, user: int, now: float) -> None:
    """Refuse someone who may not play."""
    ends = until(db, guild, user)
    if ends == inf:
        raise Refused(phrase("An admin has stopped you from playing in this server. Ask them to readmit you."))
    if now < ends:
        raise OnABreak(ends)


def on_a_break(db: Database, guild: int, user: int, now: float) -> bool:
    found = db.read_by_key(_BREAK_ENDS, (id_hash(guild, user), id_hash(EVERY_SERVER, user)))
    return any(now < ends for (ends,) in found)


@atomic
def begin_break(transaction: Transaction, guild: int, user: int, ends: float) -> float:
    """Begin a break and return its end, which is never earlier than that of a break already begun."""
    hashed = id_hash(guild, user)
    lasting.store(transaction, Record(Kind.BREAK, guild, hashed, ends))
    (longest,) = transaction.execute(_BREAK_ENDS, (hashed, hashed)).fetchone()
    return float(longest)


@atomic
def drop_ended_breaks(transaction: Transaction, discord_time: float) -> None:
    """Delete the breaks that have ended by Discord's clock and, if there were any, note that time."""
    if transaction.execute("DELETE FROM lasting WHERE kind = 'break' AND at <= ?", (discord_time,)).rowcount:
        transaction.execute("UPDATE this_file SET breaks_ended_by = ?", (discord_time,))


def breaks_ended_by(db: Database) -> float:
    """Return a time by Discord's clock that has surely passed, so that no list need keep a break that ended by then."""
    ((ended_by,),) = db.read_by_key("SELECT breaks_ended_by FROM this_file")
    return float(ended_by)


@atomic
def put_in_force(transaction: Transaction, record: Record, user: int | None) -> None:
    """Carry out a break, removal or readmission that the database lacks. `user` is None if they are not stored."""
    lasting.store(transaction, record)
    if record.kind is Kind.BREAK:
        return
    hidden = record.kind is not Kind.READMITTED
    barred = record.kind is Kind.BARRED
    key = {"guild": record.guild, "id_hash": record.id_hash, "user": user, "hidden": hidden, "barred": barred}
    servers.enrol(transaction, record.guild)
    transaction.execute("DELETE FROM removals WHERE guild = :guild AND id_hash = :id_hash", key)
    if hidden:
        transaction.execute("INSERT INTO removals VALUES (:guild, :id_hash, :barred)", key)
    transaction.execute("UPDATE players SET hidden = :hidden WHERE guild = :guild AND user = :user", key)
    servers.note_role_due(transaction, record.guild)
