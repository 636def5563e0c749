"""Every open table, by location."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from sqlite3 import IntegrityError
from typing import NamedTuple
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine.refusal import Refused, WayOut
from bot.engine.table import commands as c
from bot.engine.table import flow, opening, timing
from bot.engine.table.flow import Step
from bot.engine.table.rehearsal import rehearse
from bot.engine.table.state import Limits, Stage, Table, Terms
from bot.engine.table.view import Holdings, LeagueNews, TableView, holdings, standings, view
from bot.language.phrases import phrase
from bot.league import counting
from bot.league.settings import ServerSettings
from bot.sessions.allowances import Allowances
from bot.sessions.door import Door
from bot.sessions.listener import Listener
from bot.store.db.database import Database, Unsaved
from bot.store.location import Key, Location
from bot.store.rounds.ledger import Settlement
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.store.servers import servers
from bot.tasks import Tasks

log = logging.getLogger(__name__)

NO_TABLE = phrase("There is no table here.")
SET_ASIDE = phrase("This table was damaged, so it is closed. Finished rounds are safe.")
OVERDUE_SECONDS = 2
"""The pause before something that is due already, so that a failure to do it cannot spin."""
RETRY_SECONDS = 30

Earlier = Callable[[int], TableView]
"""The table as it was before a command, for a viewer."""
_BeforeAndAfter = tuple[Table | None, Table | None]
_Change = Callable[[Table | None, c.Moment], list[Step]]
"""Steps that are saved together. The last has the table to keep."""


@dataclass(slots=True)
class _Session:
    location: Location
    table: Table
    timer: asyncio.TimerHandle | None = None
    news: LeagueNews | None = None
    drift: float = 0.0
    """The clock's, when the table's times were set."""


class _SetAside(Refused):
    """The table is gone."""


class Entered(NamedTuple):
    new_game: bool
    new_round: bool
    has_cards: bool


class Tables:
    def __init__(
        self,
        db: Database,
        snapshots: Snapshots,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = secrets.token_hex,
        drift: Callable[[], float] = float,
    ) -> None:
        self._snapshots, self._clock, self._entropy, self._drift = snapshots, clock, entropy, drift
        self._db, self.allowances, self.door = db, Allowances(db), Door(db)
        self.listener = Listener()
        self._sessions: dict[Key, _Session] = {}
        self._locks: WeakValueDictionary[Key, asyncio.Lock] = WeakValueDictionary()
        self._tasks = Tasks()
        self._stopping = False

    async def load(self) -> dict[Location, Messages]:
        """Take up the stored tables, and say where each was shown, the unreadable ones too.

        Each gets a full new turn, since the downtime was nobody's fault.
        """
        saved = await self._snapshots.load()
        for location, table, _ in saved:
            if table:
                terms = (await servers.settings(self._db, location.guild)).amended(table.terms)
                self._keep(location, timing.renew(replace(table, terms=terms), self._clock()))
            if table and table.stage is Stage.OVER and not table.sharpest:
                self.listener.ended(location, table.id)
        now = max([self._clock(), *(table.active_at for _, table, _ in saved if table)])  # It may have booted in 1970.
        await self._unseat_excluded(list(self._sessions.values()), now)
        return {location: messages for location, _, messages in saved}

    async def stop(self) -> None:
        """Finish what is being written, and take nothing more."""
        self._stopping = True
        await self._tasks.finish()
        for session in self._sessions.values():
            if session.timer:
                session.timer.cancel()

    def view(self, location: Location, viewer: int | None = None) -> TableView | None:
        session = self._sessions.get(location.key)
        return view(session.table, viewer, session.news) if session else None

    def require_view(self, location: Location, viewer: int | None = None) -> TableView:
        if found := self.view(location, viewer):
            return found
        raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)

    def view_with_standings(self, location: Location) -> TableView:
        return replace(self.require_view(location), standings=standings(self._sessions[location.key].table))

    def holdings(self, location: Location, player: int) -> Holdings | None:
        session = self._sessions.get(location.key)
        return holdings(session.table, player) if session else None

    def stage(self, location: Location) -> Stage | None:
        """None where there is no table."""
        session = self._sessions.get(location.key)
        return session.table.stage if session else None

    def has_game(self, location: Location) -> bool:
        """Whether there is a table whose game is not over."""
        return self.stage(location) not in (None, Stage.OVER)

    def has_seated(self, guild: int, player: int) -> bool:
        """Whether this person sits, or has sat, at any of a server's tables."""
        return any(session.table.find(player) for session in self._sessions_in(guild))

    def keeps_secrets(self, location: Location) -> bool:
        session = self._sessions.get(location.key)
        return session is not None and session.table.hides_cards

    def find(self, shared: Location, player: int) -> Location:
        """The table that someone means: one that waits for their move, or that they sit or sat at. The shared first."""

        def claim(location: Location) -> int:
            if not (session := self._sessions.get(location.key)):
                return 0
            table = session.table
            seated = player in table.seats and table.stage is not Stage.OVER
            return 1 + bool(table.find(player)) + seated + (player in table.asked)

        return max(shared, shared.owned_by(player), key=claim)

    def locations_in(self, guild: int) -> list[Location]:
        return [session.location for session in self._sessions_in(guild)]

    async def open(self, location: Location, terms: Terms, by: c.Actor) -> None:
        """Open a table that waits for friends."""

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return [*opening.make_way(table, by, at), Step(opening.open_table(terms, by, at, lobby=True))]

        await self._change(location, change, by)

    async def gather(self, location: Location, terms: Terms, people: list[c.Actor]) -> None:
        """Open a table with everyone seated."""
        await self._change(location, lambda _, at: [Step(opening.gather(terms, people, people[0], at))])

    async def enter(self, location: Location, terms: Terms, command: c.Enter, *, insist: bool) -> Entered:
        before, table = await self._change(
            location, lambda table, at: opening.enter(table, terms, command, at, insist=insist), command.by
        )
        assert table is not None
        new_game = before is None or before.id != table.id
        new_round = before is None or new_game or table.rounds > before.rounds
        in_it = table.dealt is not None and table.dealt.includes(command.by.id)
        return Entered(new_game, new_round, in_it and (new_round or table.in_play is not None))

    async def play_again(self, location: Location, limits: Limits, by: c.Actor) -> None:
        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table and table.stage is not Stage.OVER:
                raise Refused(phrase("A new game has begun already."), WayOut.SHOW_THE_TABLE)
            if not table or (by.saw and by.saw.table != table.id):
                raise Refused(flow.GAME_OVER, WayOut.NEW_GAME)
            return [Step(opening.play_again(table, limits, by, at))]

        await self._change(location, change, by)

    async def apply(self, location: Location, command: c.Command) -> Earlier | None:
        """Carry out a command and save it, or raise `Refused` with nothing changed."""

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table is None and isinstance(command, c.Request):
                raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
            return [] if table is None else [flow.apply(table, command, at)]

        player = command.by if isinstance(command, c.Request) and not isinstance(command, c.Leave | c.Close) else None
        try:
            before, after = await self._change(location, change, player)
        except _SetAside:
            if isinstance(command, c.Request):
                raise
            return None  # The command is part of a larger job, such as forgetting someone, which must go on.
        unnamed = isinstance(command, c.Forget) and self._drop_new_leader(location)
        if unnamed or (after is not before and not isinstance(command, c.Request)):
            self.listener.changed(location)
        return partial(view, before) if before else None

    async def clear_away(self, location: Location) -> None:
        """Delete a table, if its game is over."""
        async with self._lock(location):
            if self.stage(location) is Stage.OVER:
                await self._snapshots.delete(location)
                self._drop(location)
                self.listener.changed(location)

    async def apply_throughout(self, guild: int, command: c.Command) -> None:
        await asyncio.gather(*(self.apply(location, command) for location in await self._locations_once_saved(guild)))

    async def shut_out(self, guild: int, now: float) -> None:
        """Take from every seat those whose bar or break has just been saved. Their hands are played out."""
        await self.door.refresh(guild)
        await self._locations_once_saved(guild)
        await self._unseat_excluded(self._sessions_in(guild), now)

    async def amend_throughout(self, guild: int, settings: ServerSettings) -> None:
        """Bring a server's tables into line with its settings."""

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return [flow.apply(table, c.Amend(settings.amended(table.terms)), at)] if table else []

        async def amend(location: Location) -> None:
            with suppress(_SetAside):  # The settings are saved, and the rest must follow them.
                before, after = await self._change(location, change)
                if after is not before:
                    self.listener.changed(location)

        await asyncio.gather(*map(amend, await self._locations_once_saved(guild)))

    async def _locations_once_saved(self, guild: int) -> list[Location]:
        """A table that is being opened is nowhere until then."""
        for lock in [lock for (its_guild, _, _), lock in self._locks.items() if its_guild == guild]:
            async with lock:
                pass
        return self.locations_in(guild)

    async def _unseat_excluded(self, sessions: list[_Session], now: float) -> None:
        for session in sessions:
            for seat in session.table.seats:
                if now < await self.door.excluded_until(session.location.guild, seat):
                    await self.apply(session.location, c.Unseat(seat))

    async def _change(self, location: Location, change: _Change, player: c.Actor | None = None) -> _BeforeAndAfter:
        if self._stopping:
            raise Refused(
                phrase("The bot is stopping, so nothing changed. The table will be as it is now when it is back.")
            )
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._commit(location, change, player)))

    async def _commit(self, location: Location, change: _Change, player: c.Actor | None) -> _BeforeAndAfter:
        async with self._lock(location):
            if player:
                await self.door.check(location.guild, player.id, player.at or self._clock())
            session = self._sessions.get(location.key)
            before = self._on_time(session) if session else None
            at = c.Moment(self._clock(), self._entropy())
            try:
                if not (steps := change(before, at)):
                    return before, before
                if steps[-1].table is before:
                    self._keep(location, before)
                    return before, before
                table = await self._save(location, before, steps, at.now)
            except Refused:
                raise
            except Exception as error:
                if before and _is_beyond_help(before, error):
                    await self._set_aside(location, error)
                    raise _SetAside(SET_ASIDE, WayOut.NEW_GAME) from error
                raise
            if table.stage is Stage.OVER and not (before and before.id == table.id and before.stage is Stage.OVER):
                self.listener.ended(location, table.id)
            return before, table

    async def _save(self, location: Location, before: Table | None, steps: list[Step], now: float) -> Table:
        settings = await servers.settings(self._db, location.guild)
        last, spent = await self.allowances.ranking(location.guild, before, steps[-1], settings, now)
        settlements = [
            Settlement(location, step.table, one, now) for step in (*steps[:-1], last) for one in step.settled
        ]
        try:
            news = await self._snapshots.save(location, last.table, settlements, spent)
        except Exception as error:
            self.allowances.refund(spent)
            if before and isinstance(error, Unsaved):  # Someone who could not move must not lose their turn for it.
                self._keep(location, timing.renew(before, self._clock()))
            raise
        session = self._keep(location, last.table)
        if news:
            dealt = settlements[-1].dealt
            if len(dealt.players) == 1:
                news = news._replace(
                    allowance=await self.allowances.remaining(location.guild, dealt.players[0], settings, now)
                )
            session.news = news if counting.counts(dealt) else None
            self.listener.settled(location)
            if news.last_week:
                self.listener.played_out(location)
        return last.table

    async def _set_aside(self, location: Location, why: Exception) -> None:
        log.warning("The table in channel %d cannot go on, and is set aside: %r", location.channel, why)
        await self._snapshots.set_aside(location)
        self._drop(location)
        self.listener.set_aside(location)

    def _drop(self, location: Location) -> None:
        if timer := self._sessions.pop(location.key).timer:
            timer.cancel()

    def _on_time(self, session: _Session) -> Table:
        if jump := self._drift() - session.drift:
            session.table, session.drift = timing.shifted(session.table, jump), session.drift + jump
        return session.table

    def _drop_new_leader(self, location: Location) -> bool:
        """The news names whoever took the lead, who need not be at the table. False if it named nobody."""
        session = self._sessions.get(location.key)
        if not (session and session.news and session.news.new_leader):
            return False
        session.news = None
        return True

    def _sessions_in(self, guild: int) -> list[_Session]:
        return [session for session in self._sessions.values() if session.location.guild == guild]

    def _lock(self, location: Location) -> asyncio.Lock:
        return self._locks.setdefault(location.key, asyncio.Lock())

    def _keep(self, location: Location, table: Table) -> _Session:
        session = self._sessions.setdefault(location.key, _Session(location, table, drift=self._drift()))
        session.location, session.table = location, table
        wait = timing.due(self._on_time(session)) - self._clock()
        self._wake_in(session, wait if wait > 0 else OVERDUE_SECONDS)
        return session

    def _wake_in(self, session: _Session, seconds: float) -> None:
        if session.timer:
            session.timer.cancel()
        session.timer = asyncio.get_running_loop().call_later(seconds, self._ring, session)

    def _ring(self, session: _Session) -> None:
        if not self._stopping:
            self._wake_in(session, RETRY_SECONDS)  # Stands only if what follows fails.
            self._tasks.start(self._fall_due(session))

    async def _fall_due(self, session: _Session) -> None:
        if session.table.stage is Stage.OVER:
            await self.clear_away(session.location)
        else:
            ends = timing.out_of_time(self._on_time(session), self._clock())  # Which costs nobody a move.
            await self.apply(
                session.location, c.Tick() if ends or self.listener.reachable(session.location) else c.Renew()
            )


def _is_beyond_help(table: Table, error: Exception) -> bool:
    """One request that fails is no reason to void a hand, as long as the table can be played on without it."""
    if isinstance(error, IntegrityError):
        return True
    try:
        rehearse(table)
    except Exception:
        return True
    return False
