"""Every open table, by channel."""

import asyncio
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakValueDictionary

from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from bot.engine.table import flow, timing
from bot.engine.table.flow import Step
from bot.engine.table.state import Limits, Stage, Table, Terms
from bot.engine.table.view import Holding, TableView, holding, view
from bot.store.database import Unsaved
from bot.store.ledger import Settlement
from bot.store.snapshots import Place, Saved, Snapshots
from bot.tasks import Tasks

NO_TABLE = "There is no table in this channel. `/deal` opens one."
OVERDUE_SECONDS = 2
"""The pause before something that is due already, so that a failure to do it cannot spin."""
RETRY_SECONDS = 30

_Change = Callable[[Table | None, c.Moment], Step | None]


@dataclass(slots=True)
class _Session:
    place: Place
    table: Table
    timer: asyncio.TimerHandle | None = None


class Listener:
    """What the tables tell and ask of a front end."""

    def changed(self, channel: int) -> None:
        """A table has changed, or gone, without anyone's request to answer."""

    def settled(self) -> None:
        """A round has been put on record."""

    def ended(self, place: Place, table_id: str) -> None:
        """A game is over."""

    def reachable(self, place: Place) -> bool:
        """Whether a player could move if they wanted to. If not, nobody's time runs out."""
        return False


class Tables:
    def __init__(
        self,
        snapshots: Snapshots,
        listener: Listener,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = secrets.token_hex,
    ) -> None:
        self._snapshots, self._listener, self._clock, self._entropy = snapshots, listener, clock, entropy
        self._sessions: dict[int, _Session] = {}
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._tasks = Tasks()
        self._stopping = False

    async def load(self) -> list[Saved]:
        """Take up the stored tables. Each gets a full new turn, since the downtime was nobody's fault."""
        saved = await self._snapshots.load()
        for place, table, _ in saved:
            if table:
                self._keep(place, timing.renew(table, self._clock()))
            if table and table.stage is Stage.OVER and not table.sharpest:
                self._listener.ended(place, table.id)
        return saved

    async def stop(self) -> None:
        """Finish what is being written, and take nothing more."""
        self._stopping = True
        await self._tasks.finish()
        for session in self._sessions.values():
            if session.timer:
                session.timer.cancel()

    def view(self, channel: int, viewer: int | None = None) -> TableView | None:
        session = self._sessions.get(channel)
        return view(session.table, viewer) if session else None

    def require_view(self, channel: int, viewer: int | None = None) -> TableView:
        if found := self.view(channel, viewer):
            return found
        raise Refused(NO_TABLE)

    def holding(self, channel: int, player: int) -> Holding | None:
        session = self._sessions.get(channel)
        return holding(session.table, player) if session else None

    def holds(self, channel: int) -> bool:
        return channel in self._sessions

    def know(self, guild: int, player: int) -> bool:
        """Whether this person sits, or has sat, at any of a server's tables."""
        return any(session.table.find(player) for session in self._sessions_in(guild))

    def keeps_secrets(self, channel: int) -> bool:
        session = self._sessions.get(channel)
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
                raise Refused("A new game has begun already. `/table show` brings it here.")
            if not table or (by.saw and by.saw.table != table.id):
                raise Refused(flow.GAME_OVER)
            return Step(flow.play_again(table, limits, by, at))

        await self._change(place, change)

    async def apply(self, place: Place, command: c.Command) -> None:
        """Carry out a command and save it, or raise `Refused` with nothing changed."""

        def change(table: Table | None, at: c.Moment) -> Step | None:
            if table is None and isinstance(command, c.Request):
                raise Refused(NO_TABLE)
            return None if table is None else flow.apply(table, command, at)

        if await self._change(place, change) and not isinstance(command, c.Request):
            self._listener.changed(place.channel)

    async def apply_throughout(self, guild: int, command: Callable[[Terms], c.Command]) -> None:
        """Give each table of a server the command that suits its terms."""
        sessions = self._sessions_in(guild)
        await asyncio.gather(*(self.apply(session.place, command(session.table.terms)) for session in sessions))

    async def _change(self, place: Place, change: _Change) -> bool:
        if self._stopping:
            raise Refused("The bot is stopping, so nothing changed. The table will be as it is now when it is back.")
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._commit(place, change)))

    async def _commit(self, place: Place, change: _Change) -> bool:
        async with self._lock(place.channel):
            session = self._sessions.get(place.channel)
            before = session.table if session else None
            at = c.Moment(self._clock(), self._entropy())
            if not (step := change(before, at)):
                return False
            table, settled = step
            if table is before:
                self._keep(place, table)
                return False
            try:
                await self._snapshots.save(place, table, [Settlement(*place, table, done, at.now) for done in settled])
            except Unsaved:
                if before:  # Someone who could not move must not lose their turn for it.
                    self._keep(place, timing.renew(before, self._clock()))
                raise
            self._keep(place, table)
            if settled:
                self._listener.settled()
            if table.stage is Stage.OVER and not (before and before.id == table.id and before.stage is Stage.OVER):
                self._listener.ended(place, table.id)
            return True

    def _sessions_in(self, guild: int) -> list[_Session]:
        return [session for session in self._sessions.values() if session.place.guild == guild]

    def _lock(self, channel: int) -> asyncio.Lock:
        return self._locks.setdefault(channel, asyncio.Lock())

    def _keep(self, place: Place, table: Table) -> None:
        session = self._sessions.setdefault(place.channel, _Session(place, table))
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
            await self.apply(session.place, c.Tick() if ends or self._listener.reachable(session.place) else c.Renew())
            return
        channel = session.place.channel
        async with self._lock(channel):
            if session.table.stage is Stage.OVER and self._sessions.get(channel) is session:
                await self._snapshots.delete(channel)
                del self._sessions[channel]
                if session.timer:
                    session.timer.cancel()
                self._listener.changed(channel)
