"""Every open table, by place."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.engine.refusal import Refused, WayOut
from bot.engine.table import commands as c
from bot.engine.table import flow, timing
from bot.engine.table.flow import Step
from bot.engine.table.state import Limits, Stage, Table, Terms
from bot.engine.table.view import Purse, TableView, purse, view
from bot.phrases import phrase
from bot.place import Place
from bot.sessions.listener import Listener
from bot.store.database import Unsaved
from bot.store.ledger import Settlement
from bot.store.snapshots import Messages, Snapshots
from bot.tasks import Tasks

NO_TABLE = phrase("There is no table here.")
OVERDUE_SECONDS = 2
"""The pause before something that is due already, so that a failure to do it cannot spin."""
RETRY_SECONDS = 30

_Change = Callable[[Table | None, c.Moment], Step | None]


@dataclass(slots=True)
class _Session:
    place: Place
    table: Table
    timer: asyncio.TimerHandle | None = None


class Tables:
    def __init__(
        self,
        snapshots: Snapshots,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = secrets.token_hex,
    ) -> None:
        self._snapshots, self._clock, self._entropy = snapshots, clock, entropy
        self.listener = Listener()
        self._sessions: dict[Place, _Session] = {}
        self._locks: WeakValueDictionary[Place, asyncio.Lock] = WeakValueDictionary()
        self._tasks = Tasks()
        self._stopping = False

    async def load(self) -> dict[Place, Messages]:
        """Take up the stored tables, and say where each was shown, the unreadable ones too.

        Each gets a full new turn, since the downtime was nobody's fault.
        """
        saved = await self._snapshots.load()
        for place, table, _ in saved:
            if table:
                self._keep(place, timing.renew(table, self._clock()))
            if table and table.stage is Stage.OVER and not table.sharpest:
                self.listener.ended(place, table.id)
        return {place: messages for place, _, messages in saved}

    async def stop(self) -> None:
        """Finish what is being written, and take nothing more."""
        self._stopping = True
        await self._tasks.finish()
        for session in self._sessions.values():
            if session.timer:
                session.timer.cancel()

    def view(self, place: Place, viewer: int | None = None) -> TableView | None:
        session = self._sessions.get(place)
        return view(session.table, viewer) if session else None

    def require_view(self, place: Place, viewer: int | None = None) -> TableView:
        if found := self.view(place, viewer):
            return found
        raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)

    def purse(self, place: Place, player: int) -> Purse | None:
        session = self._sessions.get(place)
        return purse(session.table, player) if session else None

    def stage(self, place: Place) -> Stage | None:
        """None where there is no table."""
        session = self._sessions.get(place)
        return session.table.stage if session else None

    def has_seated(self, guild: int, player: int) -> bool:
        """Whether this person sits, or has sat, at any of a server's tables."""
        return any(session.table.find(player) for session in self._sessions_in(guild))

    def keeps_secrets(self, place: Place) -> bool:
        session = self._sessions.get(place)
        return session is not None and session.table.private

    def places_in(self, guild: int) -> list[Place]:
        return [session.place for session in self._sessions_in(guild)]

    async def open(self, place: Place, terms: Terms, by: c.Actor) -> None:
        """Open a table that waits for friends."""

        def change(table: Table | None, at: c.Moment) -> Step:
            if table:
                flow.check_replaceable(table, by)
            return Step(flow.open_table(terms, by, at, lobby=True))

        await self._change(place, change)

    async def gather(self, place: Place, terms: Terms, people: list[c.Actor]) -> None:
        """Open a table with everyone seated."""
        await self._change(place, lambda _, at: Step(flow.gather(terms, people, people[0], at)))

    async def enter(self, place: Place, terms: Terms, command: c.Enter, *, insist: bool) -> None:
        """Get into the next round, opening a table on `terms` if there is none or, to `insist`, if its rules differ."""

        def change(table: Table | None, at: c.Moment) -> Step:
            if not table or table.stage is Stage.OVER or (insist and table.terms.rules.name != terms.rules.name):
                if table:
                    flow.check_replaceable(table, command.by)
                table = flow.open_table(terms, command.by, at, lobby=False)
            return flow.apply(table, command, at)

        await self._change(place, change)

    async def play_again(self, place: Place, limits: Limits, by: c.Actor) -> None:
        def change(table: Table | None, at: c.Moment) -> Step:
            if table and table.stage is not Stage.OVER:
                raise Refused(phrase("A new game has begun already."), WayOut.SHOW_THE_TABLE)
            if not table or (by.saw and by.saw.table != table.id):
                raise Refused(flow.GAME_OVER, WayOut.NEW_GAME)
            return Step(flow.play_again(table, limits, by, at))

        await self._change(place, change)

    async def apply(self, place: Place, command: c.Command) -> None:
        """Carry out a command and save it, or raise `Refused` with nothing changed."""

        def change(table: Table | None, at: c.Moment) -> Step | None:
            if table is None and isinstance(command, c.Request):
                raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
            return None if table is None else flow.apply(table, command, at)

        if await self._change(place, change) and not isinstance(command, c.Request):
            self.listener.changed(place)

    async def apply_throughout(self, guild: int, command: Callable[[Terms], c.Command]) -> None:
        """Give each table of a server the command that suits its terms."""
        sessions = self._sessions_in(guild)
        await asyncio.gather(*(self.apply(session.place, command(session.table.terms)) for session in sessions))

    async def _change(self, place: Place, change: _Change) -> bool:
        if self._stopping:
            raise Refused(
                phrase("The bot is stopping, so nothing changed. The table will be as it is now when it is back.")
            )
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._commit(place, change)))

    async def _commit(self, place: Place, change: _Change) -> bool:
        async with self._lock(place):
            session = self._sessions.get(place)
            before = session.table if session else None
            at = c.Moment(self._clock(), self._entropy())
            if not (step := change(before, at)):
                return False
            table, settled = step
            if table is before:
                self._keep(place, table)
                return False
            try:
                await self._snapshots.save(place, table, [Settlement(place, table, done, at.now) for done in settled])
            except Unsaved:
                if before:  # Someone who could not move must not lose their turn for it.
                    self._keep(place, timing.renew(before, self._clock()))
                raise
            self._keep(place, table)
            if settled:
                self.listener.settled()
            if table.stage is Stage.OVER and not (before and before.id == table.id and before.stage is Stage.OVER):
                self.listener.ended(place, table.id)
            return True

    def _sessions_in(self, guild: int) -> list[_Session]:
        return [session for session in self._sessions.values() if session.place.guild == guild]

    def _lock(self, place: Place) -> asyncio.Lock:
        return self._locks.setdefault(place, asyncio.Lock())

    def _keep(self, place: Place, table: Table) -> None:
        session = self._sessions.setdefault(place, _Session(place, table))
        session.table = table
        wait = timing.due(table) - self._clock()
        self._wake_in(session, wait if wait > 0 else OVERDUE_SECONDS)

    def _wake_in(self, session: _Session, seconds: float) -> None:
        if session.timer:
            session.timer.cancel()
        session.timer = asyncio.get_running_loop().call_later(seconds, self._ring, session)

    def _ring(self, session: _Session) -> None:
        if not self._stopping:
            self._wake_in(session, RETRY_SECONDS)  # Stands only if what follows fails.
            self._tasks.start(self._fall_due(session))

    async def _fall_due(self, session: _Session) -> None:
        if session.table.stage is not Stage.OVER:
            ends = timing.out_of_time(session.table, self._clock())  # Which costs nobody a move.
            await self.apply(session.place, c.Tick() if ends or self.listener.reachable(session.place) else c.Renew())
            return
        place = session.place
        async with self._lock(place):
            if session.table.stage is Stage.OVER and self._sessions.get(place) is session:
                await self._snapshots.delete(place)
                del self._sessions[place]
                if session.timer:
                    session.timer.cancel()
                self.listener.changed(place)
