"""Keeping the lasting records' files up to date, and carrying out the records that the database lacks."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import filelock

from bot.engine.refusal import Refused
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.tables import Tables
from bot.store import restoring
from bot.store.db import backups
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.league import role_holders
from bot.store.league.periods import Period
from bot.store.league.role_holders import RoleHolder
from bot.store.people import erasure, exclusions, lasting
from bot.store.people.lasting import Kind, Record
from bot.store.rounds.snapshots import Snapshots

log = logging.getLogger(__name__)


@dataclass
class Safekeeping:
    db: Database
    tables: Tables
    cups: Cups
    allowances: Allowances
    chosen_folder: Path | None
    clock: Callable[[], float]

    def __post_init__(self) -> None:
        self._saving, self._catching_up = asyncio.Lock(), asyncio.Lock()

    async def forget(self, guild: int, user: int, asked_at: float) -> Period:
        """Returns the week that they sit out."""
        week = await self._erase(
            guild, user, Record(Kind.FORGOTTEN, guild, id_hash(guild, user), asked_at), sit_out=True
        )
        await self.save()
        return week

    async def save(self) -> None:
        """To be awaited before anyone is told of a change to what lasts."""
        async with self._saving:
            records, holders = await lasting.in_force(self.db), await role_holders.of(self.db)
            await asyncio.to_thread(write, self.db.path, self.chosen_folder, records, holders)

    async def due(self, also: Iterable[Path] = ()) -> set[lasting.Line]:
        """What the files have and the database lacks."""
        lines = await asyncio.to_thread(
            _read, self.db.path, [*backups.folders(self.db.path, self.chosen_folder), *also]
        )
        in_force = await lasting.in_force(self.db)
        records = lasting.current([*in_force, *(line for line in lines if isinstance(line, Record))]) - in_force
        return {*records, *({line for line in lines if isinstance(line, RoleHolder)} - await role_holders.of(self.db))}

    async def catch_up(self, also: Iterable[Path] = ()) -> set[int]:
        """Carry out the records that are due. Returns the servers that they changed."""
        async with self._catching_up:
            records, changed = [line for line in await self.due(also) if isinstance(line, Record)], set()
            stored = await asyncio.to_thread(
                _people_of, records, await self.db.read(erasure.ALL_STORED) if records else []
            )
            for record in sorted(records, key=lambda record: record.kind is Kind.FORGOTTEN):
                changed |= await self._carry_out(record, stored[record.id_hash])
            await self.save()
            return changed

    async def _carry_out(self, record: Record, people: Collection[tuple[int, int]]) -> set[int]:
        if record.kind is not Kind.FORGOTTEN:
            await exclusions.put_in_force(self.db, record, next((user for _, user in people), None))
            await self.tables.shut_out(record.guild, self.clock())
            return {record.guild}
        for guild, user in people:
            await self._erase(guild, user, record, sit_out=False)
        await self.db.transact(partial(lasting.store, record=record))
        return {guild for guild, _ in people}

    async def _erase(self, guild: int, user: int, record: Record, *, sit_out: bool) -> Period:
        await self.cups.withdraw(guild, user)
        await self.tables.forget(guild, user)
        week = await erasure.erase(self.db, guild, user, record, self.clock(), sit_out=sit_out)
        self.allowances.forget(guild, user)
        self.cups.shut_out(guild)
        await self.db.checkpoint()
        return week


async def recover(
    db: Database, chosen_folder: Path | None, clock: Callable[[], float] = time.time, also: Iterable[Path] = ()
) -> None:
    """Make fit to play on a database whose tables nobody has open. `also` has more folders to look in for records."""
    if await restoring.take_up_a_copy(db, clock()):
        log.info("The database is from a backup, so its tables have new seeds, and rounds in play are called off")
    tables = Tables(db, snapshots := Snapshots(db), allowances := Allowances(db), clock)
    safekeeping = Safekeeping(db, tables, Cups(db, tables, clock), allowances, chosen_folder, clock)
    due = await safekeeping.due(also)
    await role_holders.recall(db, [line for line in due if isinstance(line, RoleHolder)])
    try:
        if any(isinstance(line, Record) for line in due):
            await tables.load()
        await safekeeping.catch_up(also)
    finally:
        await tables.stop()
        await snapshots.finish()
    await db.checkpoint()


def write(
    database: Path, chosen: Path | None, records: Collection[Record], holders: Collection[RoleHolder] | None = None
) -> None:
    """To each file that can be reached. The others are brought up to date by a later call. This blocks."""
    beside, usual = lasting.file_beside(database), backups.folder(database)
    folders = {chosen or usual, *filter(Path.exists, [usual])}
    for file in (beside, *(lasting.file_in(folder, database) for folder in folders)):
        try:
            with filelock.FileLock(f"{beside}.lock"):  # `holecard forget` writes them too.
                backups.reach(file.parent)
                lasting.add(file, records, holders)
        except (OSError, Refused) as error:
            log.warning("What must outlive a restore could not be written everywhere: %s", error)


def _read(database: Path, folders: Iterable[Path]) -> set[lasting.Line]:
    lines: set[lasting.Line] = set()
    for file in (lasting.file_beside(database), *(lasting.file_in(folder, database) for folder in folders)):
        with suppress(OSError):  # Writing to it will say so.
            lines |= lasting.read(file)
    return lines


def _people_of(records: list[Record], stored: list[tuple[int, int | bytes]]) -> dict[str, set[tuple[int, int]]]:
    """Each server and user that a hash stands for."""
    guilds, found = {record.guild for record in records}, defaultdict(set)
    for guild, user in erasure.people_in(stored):
        for scope in guilds & {guild, EVERY_SERVER}:
            found[id_hash(scope, user)].add((guild, user))
    return found
