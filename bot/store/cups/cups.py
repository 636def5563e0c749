"""Stored cups. Their people are rows of `players`, so an erasure or a new name reaches them by itself."""

from collections.abc import Callable
from typing import Any

import msgspec

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Actor
from bot.engine.table.terms import Terms
from bot.language.phrases import phrase
from bot.store.db.database import Database, Transaction, atomic
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.location import Location
from bot.store.people import exclusions, players
from bot.store.servers import servers

Edit = Callable[[Cup], Cup]
"""Pure, since it runs on the writer's thread."""

IS_RUNNING = "stage IN ('entry', 'heats', 'final')"
GONE = phrase("That cup is over.")
_PLAYER = "(SELECT id FROM players WHERE guild = :guild AND user = :user)"
_CUP = """SELECT terms, (SELECT user FROM players WHERE id = caller), since, deadline, weekly_at, stage, heat FROM cups
    WHERE guild = ? AND id = ?"""
_ENTRANTS = f"""SELECT user, entrants.final, own_hands, name, username, lot, first_heat, second_heat,
        played, finalist, withdrawn, absent, iif({IS_RUNNING}, hidden, removed), titled
    FROM entrants JOIN players ON players.id = player JOIN cups ON cups.id = cup
    WHERE cup = ? ORDER BY entrants.rowid"""
_SAVE_ENTRANT = f"""INSERT INTO entrants (cup, player, lot) VALUES (:cup, {_PLAYER}, :lot) ON CONFLICT DO UPDATE SET
    first_heat = :first, second_heat = :second, played = :played, finalist = :finalist, final = :final,
    withdrawn = :withdrawn, won = :won, own_hands = :own_hands, absent = :absent, removed = :removed,
    titled = :titled"""


@atomic
def add(transaction: Transaction, here: Location, cup: Cup, caller: Actor | None) -> None:
    servers.enrol(transaction, here.guild)
    if caller:
        players.enrol(transaction, here.guild, caller.id, caller.name, caller.username)
    sql = f"""INSERT INTO cups (id, guild, channel, terms, caller, called_at, since, deadline, weekly_at, stage)
        VALUES (:id, :guild, :channel, :terms, {_PLAYER}, :since, :since, :deadline, :weekly_at, :stage)"""
    terms = msgspec.json.encode(cup.terms).decode()
    transaction.execute(sql, msgspec.structs.asdict(cup) | here._asdict() | {"terms": terms, "user": cup.caller})


@atomic
def change(transaction: Transaction, guild: int, cup_id: int, now: float, edit: Edit) -> Cup:
    """Whoever may no longer play is withdrawn first."""
    before = read(transaction, guild, cup_id)
    people = [one.id for one in before.still_in]
    gone = {user for user in people if user < 0} | exclusions.among(transaction, guild, people, now)
    if (after := edit(flow.withdraw(before, gone))) != before:
        _save(transaction, guild, before, after)
    return after


def read(connection: Transaction, guild: int, cup_id: int) -> Cup:
    if not (row := connection.execute(_CUP, (guild, cup_id)).fetchone()):
        raise Refused(GONE, WayOut.ANOTHER_CUP)
    terms, caller, since, deadline, weekly_at, stage, heat = row
    entrants = tuple(map(_entrant, connection.execute(_ENTRANTS, (cup_id,))))
    agreed = msgspec.json.decode(terms, type=Terms)
    return Cup(cup_id, agreed, caller, since, deadline, weekly_at, CupStage(stage), heat, entrants)


load = atomic(read)


async def set_aside(db: Database, cup_id: int) -> None:
    """One that cannot be read."""
    await db.write("UPDATE cups SET stage = 'interrupted', end_shown = 1 WHERE id = ?", (cup_id,))


async def unfinished(db: Database) -> list[tuple[Location, int]]:
    """Those that are running, or whose message does not yet say that they are over."""
    rows = await db.read("SELECT guild, channel, id FROM cups WHERE NOT end_shown ORDER BY called_at")
    return [(Location(guild, channel), cup_id) for guild, channel, cup_id in rows]


async def latest(db: Database, here: Location) -> int | None:
    sql = "SELECT id FROM cups WHERE guild = ? AND channel = ? ORDER BY called_at DESC LIMIT 1"
    return next((cup_id for (cup_id,) in await db.read(sql, (here.guild, here.channel))), None)


def was_called(db: Database, guild: int, weekly_at: float) -> bool:
    return bool(db.look_up("SELECT 1 FROM cups WHERE guild = ? AND weekly_at = ?", (guild, weekly_at)))


def forgotten_in(db: Database, guild: int, cup_id: int, user: int) -> bool:
    """Whether someone may be an entrant who was forgotten, which must not give them a fresh start in it."""
    sql = """SELECT 1 FROM lasting WHERE id_hash IN (?1, ?3) AND kind = 'forgotten'
        AND at >= (SELECT called_at FROM cups WHERE id = ?2)
        AND EXISTS (SELECT 1 FROM entrants JOIN players ON id = player WHERE cup = ?2 AND user < 0)"""
    return bool(db.look_up(sql, (id_hash(guild, user), cup_id, id_hash(EVERY_SERVER, user))))


async def results(db: Database, cup_id: int, heat: int) -> dict[int, Result]:
    """From the rounds on record, by user."""
    sql = """SELECT user, count(*), sum(net), sum(missed) FROM rounds JOIN seats ON round = rounds.id
        JOIN players ON players.id = player WHERE cup = ? AND heat = ? GROUP BY user"""
    return {user: Result(*result) for user, *result in await db.read(sql, (cup_id, heat))}


def _entrant(row: tuple[Any, ...]) -> Entrant:
    user, final, own_hands, name, username, lot, first, second, *flags = row
    played, finalist, withdrawn, absent, removed, titled = map(bool, flags)
    heats = tuple(score for score in (first, second) if score is not None)
    return Entrant(
        user, name, username, lot, heats, played, finalist, final, withdrawn, own_hands, absent, removed, titled
    )


def _save(transaction: Transaction, guild: int, before: Cup, after: Cup) -> None:
    sql = "UPDATE cups SET since = :since, deadline = :deadline, stage = :stage, heat = :heat WHERE id = :id"
    transaction.execute(sql, msgspec.structs.asdict(after))
    key, earlier, winners = {"guild": guild, "cup": after.id}, {one.id: one for one in before.entrants}, after.winners
    for one in after.entrants:
        if (was := earlier.pop(one.id, None)) is None:
            players.enrol(transaction, guild, one.id, one.name, one.username)
        if one != was or (one.finalist and not after.running):
            first, second, *_ = *one.heats, None, None
            row = {"user": one.id, "first": first, "second": second, "won": one in winners}
            transaction.execute(_SAVE_ENTRANT, key | msgspec.structs.asdict(one) | row)
    sql = f"DELETE FROM entrants WHERE cup = :cup AND player = {_PLAYER}"
    transaction.executemany(sql, [key | {"user": user} for user in earlier])
