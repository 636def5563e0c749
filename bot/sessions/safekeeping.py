"""Forgetting people, keeping the lists of lasting records, and carrying out those that the database lacks."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from bot.engine.table.commands import Abandon
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.tables import Tables
from bot.store import restoring
from bot.store.db import time_limits
from bot.store.db.database import Database
from bot.store.db.hashes import DIRECT_MESSAGE, EVERY_SERVER, id_hash
from bot.store.league import role_holders
from bot.store.league.role_holders import RoleHolder
from bot.store.people import erasure, exclusions, lasting, lasting_lists
from bot.store.people.lasting import Kind, Record
from bot.store.people.lasting_lists import Line
from bot.store.rounds.snapshots import Snapshots
from bot.store.servers import departures, direct_messages, servers

log = logging.getLogger(__name__)

_PLAYERS_PATIENCE_SECONDS = 0.3
"""Someone who is waiting for an answer waits this long for the backups' folder."""


@dataclass
class Safekeeping:
    db: Database
    tables: Tables
    cups: Cups
    allowances: Allowances
    chosen_folder: Path | None
    clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._saving = asyncio.Lock()
        self._is_replaying = asyncio.Lock()

    async def forget(self, guild: int, user: int, asked_at: float) -> None:
        """Forget someone in a server or a conversation. `EVERY_SERVER` stands for those that only a backup holds.

        The caller then has the lists saved.
        """
        scope = DIRECT_MESSAGE if self._is_direct(guild, user) else guild
        record = Record(Kind.FORGOTTEN, scope, id_hash(scope, user), asked_at)
        if guild != EVERY_SERVER:
            await self._erase(guild, user, record, sit_out=True)
        await self.db.transact(partial(lasting.store, record=record))

    async def save(self, seconds: float = _PLAYERS_PATIENCE_SECONDS) -> None:
        """Bring the lists up to date. This is awaited before anyone is told of a change to what lasts."""
        ended_by = exclusions.breaks_ended_by(self.db)
        async with self._saving:
            lines = await self._in_the_database()
            await asyncio.to_thread(lasting_lists.write, self.db.path, lines, ended_by)
        await asyncio.to_thread(lasting_lists.copy_to_backups, self.db.path, self.chosen_folder, ended_by, seconds)

    async def due(self, also: Iterable[Line] = ()) -> set[Line]:
        """Return the lines that the lists have, or that are `also` given, and that the database lacks."""
        listed = await asyncio.to_thread(lasting_lists.read_all, self.db.path, self.chosen_folder)
        stored = await self._in_the_database()
        ended_by = exclusions.breaks_ended_by(self.db)
        lines = {line for line in (*stored, *listed, *also) if not lasting_lists.is_over(line, ended_by)}
        records = lasting.still_needed(line for line in lines if isinstance(line, Record))
        holders = {line for line in lines if isinstance(line, RoleHolder)}
        wanted: set[Line] = {*records, *holders}
        return wanted - stored

    async def carry_out_records(self, also: Iterable[Line] = ()) -> set[int]:
        """Carry out the records that are due, and return the servers that they changed."""
        async with self._is_replaying:
            records = [line for line in await self.due(also) if isinstance(line, Record)]
            stored = await self.db.read(erasure.ALL_STORED) if records else []
            people = await asyncio.to_thread(_people_by_hash, records, stored)
            changed: set[int] = set()
            for record in sorted(records, key=lambda record: record.kind is Kind.FORGOTTEN):
                changed |= await self._carry_out(record, people[record.id_hash])
            await self.save(time_limits.USUAL_SECONDS)
            return changed

    async def _in_the_database(self) -> set[Line]:
        return {*await lasting.in_force(self.db), *await role_holders.of(self.db)}

    async def _carry_out(self, record: Record, people: Collection[tuple[int, int]]) -> set[int]:
        if record.kind is not Kind.FORGOTTEN:
            await exclusions.put_in_force(self.db, record, next((user for _, user in people), None))
            await self.tables.shut_out(record.guild, self.clock())
            return {record.guild}
        if record.guild == DIRECT_MESSAGE:
            people = [(guild, user) for guild, user in people if self._is_direct(guild, user)]
        for guild, user in people:
            if servers.is_stored(self.db, guild):  # An earlier record may just have deleted it whole.
                await self._erase(guild, user, record, sit_out=False)
        await self.db.transact(partial(lasting.store, record=record))
        return {guild for guild, _ in people}

    async def _erase(self, guild: int, user: int, record: Record, *, sit_out: bool) -> None:
        if self._is_direct(guild, user):
            await self._delete_whole(guild, user)
        else:
            await self.cups.withdraw(guild, user)
            await self.tables.forget(guild, user)
            await erasure.erase(self.db, guild, user, record, self.clock(), sit_out=sit_out)
            self.allowances.forget(guild, user)
            self.cups.shut_out(guild)
        await self.db.checkpoint()

    def _is_direct(self, guild: int, user: int) -> bool:
        return direct_messages.person_in(self.db, guild) == user

    async def _delete_whole(self, conversation: int, user: int) -> None:
        for channel in self.cups.in_server(conversation):
            await self.cups.interrupt(channel)
        await self.tables.forget(conversation, user)
        for location in self.tables.registry.locations_in(conversation):
            await self.tables.apply_event(location, Abandon())
            await self.tables.clear_away(location)
        await departures.delete(self.db, conversation)
        self.allowances.forget(conversation, user)


async def recover(
    db: Database, chosen_folder: Path | None, clock: Callable[[], float] = time.time, also: Collection[Line] = ()
) -> int:
    """Make a database fit to play on, while nobody has its tables open, and count the records that it lacked.

    `also` has lines from any other list.
    """
    if await restoring.take_up_a_copy(db, clock()):
        log.info("The database is from a backup, so its tables have new seeds, and rounds in play are called off")
    snapshots = Snapshots(db)
    allowances = Allowances(db)
    tables = Tables(db, snapshots, allowances, clock)
    safekeeping = Safekeeping(db, tables, Cups(db, tables, clock), allowances, chosen_folder, clock)
    due = await safekeeping.due(also)
    await role_holders.recall(db, [line for line in due if isinstance(line, RoleHolder)])
    lacking = sum(isinstance(line, Record) for line in due)
    try:
        if lacking:
            await tables.load()
        await safekeeping.carry_out_records(also)
    finally:
        await tables.stop()
        await snapshots.finish()
    await db.checkpoint()
    return lacking


def _people_by_hash(records: list[Record], stored: list[tuple[int, int | bytes]]) -> dict[str, set[tuple[int, int]]]:
    """Find each server and user that the hash of one of these records stands for."""
    scopes = {record.guild for record in records}
    found = defaultdict(set)
    for guild, user in erasure.people_in(stored):
        for scope in scopes & {guild, EVERY_SERVER, DIRECT_MESSAGE}:
            found[id_hash(scope, user)].add((guild, user))
    return found
