"""This module forgets people, and sees that erasures, breaks and removals outlive a restore.

Each of those is a lasting record. The records are kept in the database, and as lines of lists in files beside it and
among the backups. The lists also name who holds the champion's role. A record that only a list has is carried out.
"""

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
    """This class keeps the database and the lists of lasting records in step with each other."""

    db: Database
    tables: Tables
    cups: Cups
    allowances: Allowances
    chosen_folder: Path | None
    """This is the folder that was chosen for backups, or None for the usual folder."""
    clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._saving = asyncio.Lock()
        self._carrying_out = asyncio.Lock()

    async def forget(self, guild: int, user: int, asked_at: float) -> None:
        """Erase someone from a server or a conversation, and store a record of that. The caller then calls `save`.

        With `EVERY_SERVER`, only the record is stored. It covers the servers that only a backup holds.
        """
        scope = DIRECT_MESSAGE if self._is_direct(guild, user) else guild
        record = Record(Kind.FORGOTTEN, scope, id_hash(scope, user), asked_at)
        if guild != EVERY_SERVER:
            await self._erase(guild, user, record, sit_out=True)
        await self.db.transact(partial(lasting.store, record=record))

    async def save(self, seconds: float = _PLAYERS_PATIENCE_SECONDS) -> None:
        """Write the lists from the database, waiting up to `seconds` for each copy among the backups.

        This is awaited before anyone is told of a change to a lasting record.
        """
        ended_by = exclusions.breaks_ended_by(self.db)
        async with self._saving:
            lines = await self._in_the_database()
            await asyncio.to_thread(lasting_lists.write, self.db.path, lines, ended_by)
        await asyncio.to_thread(lasting_lists.copy_to_backups, self.db.path, self.chosen_folder, ended_by, seconds)

    async def due(self, also: Iterable[Line] = ()) -> set[Line]:
        """Return the lines that the database lacks, out of those in the lists and those in `also`."""
        listed = await asyncio.to_thread(lasting_lists.read_all, self.db.path, self.chosen_folder)
        stored = await self._in_the_database()
        ended_by = exclusions.breaks_ended_by(self.db)
        known = (*stored, *listed, *also)
        lines = {line for line in known if not lasting_lists.is_over(line, ended_by)}
        records = lasting.still_needed(line for line in lines if isinstance(line, Record))
        holders = {line for line in lines if isinstance(line, RoleHolder)}
        wanted: set[Line] = {*records, *holders}
        return wanted - stored

    async def carry_out_records(self, also: Iterable[Line] = ()) -> set[int]:
        """Carry out the records that the database lacks, save the lists, and return the servers that changed."""
        async with self._carrying_out:
            records = [line for line in await self.due(also) if isinstance(line, Record)]
            stored = await self.db.read(erasure.ALL_STORED) if records else []
            people = await asyncio.to_thread(_people_by_hash, records, stored)
            changed: set[int] = set()
            erasures_last = sorted(records, key=lambda record: record.kind is Kind.FORGOTTEN)
            for record in erasures_last:
                changed |= await self._carry_out(record, people[record.id_hash])
            await self.save(time_limits.USUAL_SECONDS)
            return changed

    async def _in_the_database(self) -> set[Line]:
        """Return the lasting records and the role holders that the database has."""
        return {*await lasting.in_force(self.db), *await role_holders.of(self.db)}

    async def _carry_out(self, record: Record, people: Collection[tuple[int, int]]) -> set[int]:
        """Carry out a record, and return the servers that it changed.

        `people` has each stored pair of a server and a user that the record's hash stands for.
        """
        if record.kind is not Kind.FORGOTTEN:
            stored_user = next((user for _, user in people), None)
            await exclusions.put_in_force(self.db, record, stored_user)
            await self.tables.shut_out(record.guild, self.clock())
            return {record.guild}
        if record.guild == DIRECT_MESSAGE:
            people = [(guild, user) for guild, user in people if self._is_direct(guild, user)]
        for guild, user in people:
            if servers.is_stored(self.db, guild):  # An earlier record may just have deleted the whole conversation.
                await self._erase(guild, user, record, sit_out=False)
        await self.db.transact(partial(lasting.store, record=record))
        return {guild for guild, _ in people}

    async def _erase(self, guild: int, user: int, record: Record, *, sit_out: bool) -> None:
        """Take someone out of a server's cups, tables and database rows. Their direct message is deleted whole.

        With `sit_out`, they sit out the rest of the league's week.
        """
        if self._is_direct(guild, user):
            await self._delete_whole(guild, user)
        else:
            await self.cups.leave_all(guild, user)
            await self.tables.forget(guild, user)
            await erasure.erase(self.db, guild, user, record, self.clock(), sit_out=sit_out)
            self.allowances.forget(guild, user)
            self.cups.shut_out(guild)
        await self.db.checkpoint()

    def _is_direct(self, guild: int, user: int) -> bool:
        """Tell whether `guild` is this user's direct message with the bot."""
        return direct_messages.person_in(self.db, guild) == user

    async def _delete_whole(self, conversation: int, user: int) -> None:
        """End the cups and games in a user's direct message, and delete all that is stored of the conversation."""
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
    """Make a database fit to play on, while nobody has its tables open, and count the lasting records it lacked.

    `also` has lines from any other list of lasting records.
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
    """Return the stored pairs of a server and a user, by their hash in each scope that these records have."""
    scopes = {record.guild for record in records}
    found = defaultdict(set)
    for guild, user in erasure.people_in(stored):
        for scope in scopes & {guild, EVERY_SERVER, DIRECT_MESSAGE}:
            found[id_hash(scope, user)].add((guild, user))
    return found
