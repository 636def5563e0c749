"""All that can be asked of the open tables. `registry` is for reading them."""

import asyncio
import dataclasses
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.refusal import Refused, WayOut
from bot.engine.table import commands as c
from bot.engine.table import flow, opening, timing
from bot.engine.table.flow import Step
from bot.engine.table.state import Stage, Table
from bot.engine.table.terms import Limits, Terms
from bot.engine.table.view import TableView, view
from bot.language.phrases import phrase
from bot.league.news import ViewWithNews
from bot.league.settings import ServerSettings
from bot.sessions.sight import Sight, Wakefulness, latest
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.commits import Change, Commits, SetAside
from bot.sessions.tables.listener import Listener
from bot.sessions.tables.registry import NO_TABLE, OpenTable, Registry
from bot.sessions.tables.timers import Timers
from bot.store.db.database import Database
from bot.store.location import Location, TableKind
from bot.store.people import exclusions, nights, players
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.store.servers import servers
from bot.tasks import Tasks

STOPPING = phrase("The bot is stopping, so nothing changed. The table will be as it is now when it is back.")


class Done(NamedTuple):
    """What a person's request did."""

    new_game: bool
    new_round: bool
    has_cards: bool
    dealt_at: float | None
    """When the table's latest round was dealt, if they were in it."""
    earlier: Callable[[int], TableView] | None
    """The table as it was, for a viewer."""


class Tables:
    def __init__(
        self,
        db: Database,
        snapshots: Snapshots,
        allowances: Allowances,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = secrets.token_hex,
        drift: Callable[[], float] = float,
    ) -> None:
        self._db, self._snapshots, self._clock = db, snapshots, clock
        self.registry, self._tasks, self._stopping = Registry(), Tasks(), False
        self.sight = Sight()
        self.wakefulness = Wakefulness(clock)
        self._timers = Timers(clock, drift, self.in_view_since, self._start_what_is_due)
        self._commits = Commits(self.registry, snapshots, allowances, self._timers, entropy)
        self.clear_away = self._commits.clear_away

    def listen(self, listener: Listener) -> None:
        self._commits.listeners.append(listener)

    def in_view_since(self, location: Location) -> float | None:
        return latest(self.wakefulness.awake_since(), self.sight.table_in_view_since(location))

    def view_to_show(self, location: Location, viewer: int | None = None) -> ViewWithNews | None:
        """Return a view for a message. If the table has been out of view, it has the whole of its wait ahead."""
        if (entry := self.registry.by_key.get(location.key)) and not self._commits.is_changing(location):
            self._timers.correct(entry)
        shown = self.registry.view(location, viewer)
        if shown and shown.stage is Stage.OVER and location.kind is TableKind.SHARED:
            people = (standing.id for standing in shown.standings)
            return replace(shown, night=nights.news_of(self._db, location.guild, shown.version.table, people))
        return shown

    async def resume(self, location: Location) -> None:
        """Start the waits of a paused game afresh, now that it can be shown again."""
        if self.registry.has_game(location) and self.registry.by_key[location.key].table.paused:
            await self.apply_event(location, c.Renew())

    async def load(self) -> dict[Location, Messages]:
        """Take up the stored tables, each with a full new turn, and say where each was shown, the unreadable too."""
        saved = await self._snapshots.load()
        for location, table, _ in saved:
            if table:
                terms = servers.settings(self._db, location.guild).amended(table.terms)
                self._commits.keep(location, timing.renew(replace(table, terms=terms), self._clock()))
            if table and table.stage is Stage.OVER and not table.sharpest:
                for listener in self._commits.listeners:
                    listener.ended(location, table.id)
        now = max([self._clock(), *(table.active_at for _, table, _ in saved if table)])  # It may have booted in 1970.
        await self._unseat_excluded(list(self.registry.by_key.values()), now)
        return {location: messages for location, _, messages in saved}

    async def stop(self) -> None:
        """Finish what is being written, and take nothing more."""
        self._stopping = True
        await self._tasks.finish()
        for entry in self.registry.by_key.values():
            if entry.timer:
                entry.timer.cancel()

    async def open(self, location: Location, terms: Terms, by: c.Actor) -> Done:
        """Open a table that waits for friends."""
        by = self._with_last_stake(location, by)

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return [*opening.make_way(table, by, at), Step(opening.open_table(terms, by, at, lobby=True))]

        return await self._request(location, by, change)

    async def gather(self, location: Location, terms: Terms, people: list[c.Actor]) -> None:
        """Open a table with everyone seated."""
        await self._commit(location, lambda _, at: [Step(opening.gather(terms, people, people[0], at))])

    async def lay(self, location: Location, make: Callable[[c.Moment], Table]) -> None:
        """Open a cup's table, in the place of any that is there."""
        await self._commit(location, lambda _, at: [Step(make(at))])

    async def enter(self, location: Location, terms: Terms, command: c.Enter, *, insist: bool) -> Done:
        terms = dataclasses.replace(terms, solo=location.kind.is_private)
        command = replace(command, by=self._with_last_stake(location, command.by))
        return await self._request(
            location, command.by, lambda table, at: opening.enter(table, terms, command, at, insist=insist)
        )

    async def play_again(self, location: Location, limits: Limits, by: c.Actor) -> Done:
        by = self._with_last_stake(location, by)

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table and table.stage is not Stage.OVER:
                raise Refused(phrase("A new game has begun already."), WayOut.SHOW_THE_TABLE)
            if not table or (by.saw and by.saw.table != table.id):
                raise Refused(flow.GAME_OVER, WayOut.NEW_GAME)
            return [Step(opening.play_again(table, limits, by, at))]

        return await self._request(location, by, change)

    async def request(self, location: Location, request: c.Request) -> Done:
        """Carry it out and save it, or raise `Refused` with nothing changed. Whoever asks shows the result."""
        if isinstance(request, c.Join | c.Stake) and not self.registry.holdings(location, request.by.id):
            request = replace(request, by=self._with_last_stake(location, request.by))

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table is None:
                raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
            return [flow.apply(table, request, at)]

        return await self._request(location, request.by, change, going=isinstance(request, c.Leave | c.Close))

    async def apply_event(self, location: Location, event: c.Event | Callable[[Table], c.Event]) -> None:
        """Apply an event to the table here, if there is one, and tell the listeners of any change."""

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return [flow.apply(table, event(table) if callable(event) else event, at)] if table else []

        with suppress(SetAside):  # The event is part of a larger job, such as forgetting someone, which must go on.
            before, after = await self._commit(location, change)
            if after is not before:
                self._tell_of_change(location)

    async def forget(self, guild: int, user: int) -> None:
        entries = await self._commits.tables_once_saved(guild)
        await asyncio.gather(*(self.apply_event(entry.location, c.Forget(user)) for entry in entries))
        for entry in entries:
            if entry.news and entry.news.new_leader:  # Who need not be at that table.
                entry.news = None
                self._tell_of_change(entry.location)
            if entry.location.owner == user:  # Which is stored under their id.
                await self.clear_away(entry.location)

    async def shut_out(self, guild: int, now: float) -> None:
        """Take from every seat those whose bar or break has just been saved. Their hands are played out."""
        await self._unseat_excluded(await self._commits.tables_once_saved(guild), now)
        self._commits.tell(lambda listener: listener.shut_out(guild))

    async def amend(self, guild: int, settings: ServerSettings) -> None:
        """Bring a server's tables into line with its settings."""

        def amendment(table: Table) -> c.Amend:
            return c.Amend(settings.amended(table.terms))

        entries = await self._commits.tables_once_saved(guild)
        await asyncio.gather(*(self.apply_event(entry.location, amendment) for entry in entries))

    def _with_last_stake(self, location: Location, by: c.Actor) -> c.Actor:
        return replace(by, last_stake=players.last_stake(self._db, location.guild, by.id))

    async def _unseat_excluded(self, entries: list[OpenTable], now: float) -> None:
        for entry in entries:
            for seat in entry.table.seats:
                if now < exclusions.until(self._db, entry.location.guild, seat):
                    await self.apply_event(entry.location, c.Unseat(seat))

    async def _request(self, location: Location, by: c.Actor, change: Change, *, going: bool = False) -> Done:
        def if_allowed(table: Table | None, at: c.Moment) -> list[Step]:
            if not going:
                exclusions.check(self._db, location.guild, by.id, by.at or at.now)
            return change(table, at)

        before, table = await self._commit(location, if_allowed)
        assert table is not None
        new_game = before is None or before.id != table.id
        new_round = before is None or new_game or table.rounds > before.rounds
        theirs = table.dealt if table.dealt and table.dealt.includes(by.id) else None
        has_cards = theirs is not None and (new_round or bool(table.in_play))
        dealt_at = theirs.dealt_at if theirs else None
        return Done(new_game, new_round, has_cards, dealt_at, partial(view, before) if before else None)

    async def _commit(self, location: Location, change: Change) -> tuple[Table | None, Table | None]:
        if self._stopping:
            raise Refused(STOPPING)
        # Once begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(self._tasks.start(self._commits.commit(location, change)))

    def _tell_of_change(self, location: Location) -> None:
        self._commits.tell(lambda listener: listener.changed(location))

    def _start_what_is_due(self, entry: OpenTable) -> None:
        if not self._stopping:
            self._tasks.start(self._do_what_is_due(entry))

    async def _do_what_is_due(self, entry: OpenTable) -> None:
        location = entry.location
        renewed = self._timers.correct(entry)
        if self.sight.needs_a_tap(location) and not entry.table.paused:
            await self.apply_event(location, c.Pause())
        elif timing.due(entry.table) > self._clock():
            self._timers.set(entry)
            if renewed:
                self._commits.tell(lambda listener: listener.renewed(location))
        elif entry.table.stage is Stage.OVER:
            await self.clear_away(location)
        else:
            await self.apply_event(location, c.Tick())
