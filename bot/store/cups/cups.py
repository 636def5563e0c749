"""This module stores cups. Their people are rows of `players`, so an erasure or a new name reaches them by itself."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import msgspec

from bot.engine.cup import flow
from bot.engine.cup.flow import Result
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.engine.refusal import Refused, WayOut
from bot.engine.table.commands import Actor
from bot.engine.table.terms import FINAL, Terms
from bot.language.phrases import phrase
from bot.league.nights import in_a_cup
from bot.store.cups import backers, reminders
from bot.store.db.database import Database, Transaction, atomic
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.location import Location
from bot.store.people import exclusions, nights, players
from bot.store.servers import servers

Edit = Callable[[Cup], Cup]
"""An edit must be a pure function, since it runs on the writer's thread."""

IS_RUNNING = "stage IN ('entry', 'heats', 'final')"
GONE = phrase("That cup is over.")
_PLAYER = "(SELECT id FROM players WHERE guild = :guild AND user = :user)"
_CUP = """SELECT terms, (SELECT user FROM players WHERE id = caller), since, deadline, weekly_at, stage, heat,
    started_at FROM cups WHERE guild = ? AND id = ?"""
_ENTRANTS = f"""SELECT user, entrants.final, own_hands, joined_at, name, username, lot, first_heat, second_heat,
        played, finalist, withdrawn, absent, iif({IS_RUNNING}, hidden, removed), titled
    FROM entrants JOIN players ON players.id = player JOIN cups ON cups.id = cup
    WHERE cup = ? ORDER BY entrants.rowid"""
_SAVE_ENTRANT = f"""INSERT INTO entrants (cup, player, lot, joined_at) VALUES (:cup, {_PLAYER}, :lot, :joined_at)
    ON CONFLICT DO UPDATE SET
    first_heat = :first, second_heat = :second, played = :played, finalist = :finalist, final = :final,
    withdrawn = :withdrawn, won = :won, own_hands = :own_hands, absent = :absent, removed = :removed,
    titled = :titled"""


@atomic
def add(transaction: Transaction, here: Location, cup: Cup, caller: Actor | None) -> None:
    _add(transaction, here, cup, caller)


@atomic
def merge(transaction: Transaction, here: Location, waiting_id: int, weekly: Cup) -> tuple[Cup, Cup]:
    """Put a weekly cup in the place of a waiting cup, and give it that cup's entrants. Return the old and the new."""
    waiting = read(transaction, here.guild, waiting_id)
    merged, filled = flow.merge(waiting, weekly)
    _save(transaction, here.guild, waiting, merged)
    _add(transaction, here, weekly, None)
    _save(transaction, here.guild, weekly, filled)
    return merged, filled


def _add(transaction: Transaction, here: Location, cup: Cup, caller: Actor | None) -> None:
    """Insert a new cup without its entrants. A weekly cup takes over the server's reminders."""
    servers.enrol(transaction, here.guild)
    if cup.weekly_at:
        reminders.assign(transaction, here.guild, cup.id)
    if caller:
        players.enrol(transaction, here.guild, caller.id, caller.name, caller.username)
    sql = f"""INSERT INTO cups (id, guild, channel, terms, caller, called_at, since, deadline, weekly_at, stage)
        VALUES (:id, :guild, :channel, :terms, {_PLAYER}, :since, :since, :deadline, :weekly_at, :stage)"""
    terms = msgspec.json.encode(cup.terms).decode()
    row = msgspec.structs.asdict(cup) | here._asdict() | {"terms": terms, "user": cup.caller}
    transaction.execute(sql, row)


@atomic
def change(transaction: Transaction, guild: int, cup_id: int, now: float, edit: Edit) -> Cup:
    """Apply an edit to a stored cup, and return the cup as it then is.

    Entrants who have been forgotten or may not play are withdrawn first. A cup that has just been won is recorded as
    a game night, if it counts as one.
    """
    before = read(transaction, guild, cup_id)
    people = [entrant.id for entrant in before.still_in]
    forgotten = {user for user in people if user < 0}
    excluded = exclusions.among(transaction, guild, people, now)
    after = edit(flow.withdraw(before, forgotten | excluded))
    if after != before:
        _save(transaction, guild, before, after)
    if before.running and after.winners:
        game = nights.Game(guild, after.code, is_a_cup=True, rules=after.terms.rules.name, ended_at=now)
        nights.record(transaction, game, in_a_cup(after))
    return after


def read(connection: Transaction, guild: int, cup_id: int) -> Cup:
    """Read a cup with its entrants and its counts of backers. Raise `Refused` if the server has no such cup."""
    row = connection.execute(_CUP, (guild, cup_id)).fetchone()
    if not row:
        raise Refused(GONE, WayOut.ANOTHER_CUP)
    terms, caller, since, deadline, weekly_at, stage, heat, started_at = row
    entrants = tuple(map(_entrant, connection.execute(_ENTRANTS, (cup_id,))))
    agreed = msgspec.json.decode(terms, type=Terms)
    backing = backers.counts(connection, cup_id)
    return Cup(cup_id, agreed, caller, since, deadline, weekly_at, CupStage(stage), heat, entrants, started_at, backing)


load = atomic(read)


async def set_aside(db: Database, cup_id: int) -> None:
    """Mark a cup that cannot be read as interrupted, with nothing left to show, so that it is not loaded again."""
    await db.write("UPDATE cups SET stage = 'interrupted', end_shown = 1 WHERE id = ?", (cup_id,))
    await db.write("DELETE FROM backers WHERE cup = ?", (cup_id,))


async def unfinished(db: Database) -> list[tuple[Location, int]]:
    """List the cups that are running, or whose end has yet to be shown."""
    rows = await db.read(
        "SELECT guild, channel, id FROM cups WHERE NOT end_shown OR (stage = 'won' AND NOT end_posted) "
        "ORDER BY called_at"
    )
    return [(Location(guild, channel), cup_id) for guild, channel, cup_id in rows]


async def latest(db: Database, here: Location) -> int | None:
    """Return the id of the last cup that was called in a channel, or None if it has had no cup."""
    sql = "SELECT id FROM cups WHERE guild = ? AND channel = ? ORDER BY called_at DESC LIMIT 1"
    return next((cup_id for (cup_id,) in await db.read(sql, (here.guild, here.channel))), None)


def forgotten_in(db: Database, guild: int, cup_id: int, user: int) -> bool:
    """Tell whether someone may be an entrant who was forgotten during a cup, and so must not start afresh in it."""
    sql = """SELECT 1 FROM lasting WHERE id_hash IN (?1, ?3) AND kind = 'forgotten'
        AND at >= (SELECT called_at FROM cups WHERE id = ?2)
        AND EXISTS (SELECT 1 FROM entrants JOIN players ON id = player WHERE cup = ?2 AND user < 0)"""
    return bool(db.read_by_key(sql, (id_hash(guild, user), cup_id, id_hash(EVERY_SERVER, user))))


async def results(db: Database, cup_id: int, heat: int) -> dict[int, Result]:
    """Return each player's result in a heat or in the final, by user, from the rounds on record."""
    sql = """SELECT user, count(*), sum(net), sum(missed) FROM rounds JOIN seats ON round = rounds.id
        JOIN players ON players.id = player WHERE cup = ? AND heat = ? GROUP BY user"""
    return {user: Result(*result) for user, *result in await db.read(sql, (cup_id, heat))}


async def hands_of_the_final(db: Database, cup_id: int) -> list[dict[int, int]]:
    """Return what each finalist netted in each hand, by user."""
    sql = """SELECT number, user, net FROM rounds JOIN seats ON round = rounds.id JOIN players ON players.id = player
        WHERE cup = ? AND heat = ? ORDER BY number"""
    by_hand = groupby(await db.read(sql, (cup_id, FINAL)), lambda row: row.number)
    return [{row.user: row.net for row in rows} for _, rows in by_hand]


def _entrant(row: tuple[Any, ...]) -> Entrant:
    user, final, own_hands, joined_at, name, username, lot, first_heat, second_heat, *flags = row
    played, finalist, withdrawn, absent, removed, titled = map(bool, flags)
    return Entrant(
        id=user,
        name=name,
        username=username,
        lot=lot,
        heats=tuple(score for score in (first_heat, second_heat) if score is not None),
        played=played,
        finalist=finalist,
        final=final,
        withdrawn=withdrawn,
        own_hands=own_hands,
        absent=absent,
        removed=removed,
        titled=titled,
        joined_at=joined_at,
    )


def _save(transaction: Transaction, guild: int, before: Cup, after: Cup) -> None:
    """Write what has changed in a cup, and drop the reminders and backers that it has no more use for."""
    sql = """UPDATE cups SET since = :since, deadline = :deadline, stage = :stage, heat = :heat,
        started_at = :started_at WHERE id = :id"""
    transaction.execute(sql, msgspec.structs.asdict(after))
    # A cancelled cup keeps its reminders, since it may only be moving to another time.
    if after.started and not before.started and after.stage is not CupStage.CANCELLED:
        reminders.drop_those_sent(transaction, guild, after.id)
    if not (after.running or after.winners):
        backers.drop(transaction, after.id)
    _save_entrants(transaction, guild, before, after)


def _save_entrants(transaction: Transaction, guild: int, before: Cup, after: Cup) -> None:
    """Write the entrants who are new or have changed, and delete those who have left."""
    key = {"guild": guild, "cup": after.id}
    earlier = {entrant.id: entrant for entrant in before.entrants}
    winners = after.winners
    for entrant in after.entrants:
        if entrant.id not in earlier:
            players.enrol(transaction, guild, entrant.id, entrant.name, entrant.username)
        # An entrant can win without any of their fields changing, so every finalist is written at the end.
        may_have_won = entrant.finalist and not after.running
        if entrant != earlier.get(entrant.id) or may_have_won:
            heats = entrant.heats
            columns = {
                "user": entrant.id,
                "first": heats[0] if heats else None,
                "second": heats[1] if len(heats) > 1 else None,
                "won": entrant in winners,
            }
            transaction.execute(_SAVE_ENTRANT, key | msgspec.structs.asdict(entrant) | columns)
    departed = earlier.keys() - {entrant.id for entrant in after.entrants}
    sql = f"DELETE FROM entrants WHERE cup = :cup AND player = {_PLAYER}"
    transaction.executemany(sql, [key | {"user": user} for user in departed])
