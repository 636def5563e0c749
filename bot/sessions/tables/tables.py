"""This module has everything that can be asked of the open tables."""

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
from bot.sessions.tables.timers import Timers, no_drift
from bot.store.db.database import Database
from bot.store.location import Location, TableKind
from bot.store.people import exclusions, nights, players
from bot.store.rounds.snapshots import Messages, Snapshots
from bot.store.servers import servers
from bot.tasks import Tasks

STOPPING = phrase("The bot is stopping, so nothing changed. The table will be as it is now when it is back.")


class RequestResult(NamedTuple):
    """A `RequestResult` says what a person's request did."""

    new_game: bool
    new_round: bool
    has_cards: bool
    """This is true if the person is in a round that is in play, or that this request dealt."""
    dealt_at: float | None
    """This is when the table's latest round was dealt, or None if the person was not in that round."""
    earlier: Callable[[int], TableView] | None
    """This returns a viewer's view of the table before the request. It is None if there was no table."""

    @classmethod
    def between(cls, before: Table | None, after: Table, user: int) -> "RequestResult":
        """Compare a table before and after a user's request."""
        new_game = before is None or before.id != after.id
        new_round = before is None or new_game or after.rounds > before.rounds
        earlier = partial(view, before) if before else None
        if not (after.dealt and after.dealt.includes(user)):
            return cls(new_game, new_round, has_cards=False, dealt_at=None, earlier=earlier)
        has_cards = new_round or bool(after.in_play)
        return cls(new_game, new_round, has_cards, after.dealt.dealt_at, earlier)


class Tables:
    """This class changes the open tables, which are read through `registry`.

    A person's request returns `RequestResult`, and whoever made it shows the result. It may raise `Refused` instead.
    """

    def __init__(
        self,
        db: Database,
        snapshots: Snapshots,
        allowances: Allowances,
        clock: Callable[[], float] = time.time,
        entropy: Callable[[], str] = secrets.token_hex,
        drift: Callable[[], float] = no_drift,
    ) -> None:
        self.registry = Registry()
        self.sight = Sight()
        self.wakefulness = Wakefulness(clock)
        self._db = db
        self._snapshots = snapshots
        self._clock = clock
        self._tasks = Tasks()
        self._stopping = False
        self._timers = Timers(clock, drift, self.in_view_since, self._start_what_is_due)
        self._commits = Commits(self.registry, snapshots, allowances, self._timers, entropy)

    def listen(self, listener: Listener) -> None:
        self._commits.listeners.append(listener)

    def in_view_since(self, location: Location) -> float | None:
        """Return the loop's time since which a table has been in view with the process awake, or else None."""
        awake_since = self.wakefulness.check_for_pause()
        return latest(awake_since, self.sight.table_in_view_since(location))

    def view_to_show(self, location: Location, viewer: int | None = None) -> ViewWithNews | None:
        """Correct a table's waits, and return its view for a message, or None if there is no table.

        A table that has been out of view is thus shown with the whole of its wait ahead.
        """
        entry = self.registry.by_key.get(location.key)
        if entry and not self._commits.is_changing(location):
            self._timers.correct_waits(entry)
        shown = self.registry.view(location, viewer)
        if shown and shown.stage is Stage.OVER and location.kind is TableKind.SHARED:
            people = (standing.id for standing in shown.standings)
            return replace(shown, night=nights.news_of(self._db, location.guild, shown.version.table, people))
        return shown

    async def resume(self, location: Location) -> None:
        """Start the waits of a paused game afresh. This is called when its table can be shown again."""
        table = self.registry.table(location)
        if table and table.paused and table.stage is not Stage.OVER:
            await self.apply_event(location, c.Renew())

    async def load(self) -> dict[Location, Messages]:
        """Load the stored tables, and return the messages that showed each, even a table that cannot be read."""
        saved = await self._snapshots.load()
        readable = [(location, table) for location, table, _ in saved if table]
        for location, table in readable:
            self._take_up(location, table)
        # The machine may have booted with its clock in 1970, when breaks that have ended would seem to be running.
        now = max([self._clock(), *(table.active_at for _, table in readable)])
        await self._unseat_excluded(list(self.registry.by_key.values()), now)
        return {location: messages for location, _, messages in saved}

    async def stop(self) -> None:
        """Refuse new changes, finish those that are being saved, and cancel the timers."""
        self._stopping = True
        await self._tasks.finish()
        for entry in self.registry.by_key.values():
            if entry.timer:
                entry.timer.cancel()

    async def open(self, location: Location, terms: Terms, by: c.Actor) -> RequestResult:
        """Open a table that waits for friends, in place of any game there that can be ended at no cost to anyone."""
        by = self._with_last_stake(location, by)

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return [*opening.make_way(table, by, at), Step(opening.open_table(terms, by, at, lobby=True))]

        return await self._commit_request(location, by, change)

    async def gather(self, location: Location, terms: Terms, people: list[c.Actor]) -> None:
        """Open a table with all these people seated, and the first of them as its opener."""
        await self._commit(location, lambda _, at: [Step(opening.gather(terms, people, people[0], at))])

    async def open_for_a_cup(self, location: Location, make_table: Callable[[c.Moment], Table]) -> None:
        """Open a heat's or a final's table, in place of any table that is there."""
        await self._commit(location, lambda _, at: [Step(make_table(at))])

    async def enter(self, location: Location, terms: Terms, command: c.Enter, *, insist: bool) -> RequestResult:
        """Get someone into the next round here, opening a table on `terms` if there is no game to join.

        With `insist`, they will not join a game that has other rules than those of `terms`.
        """
        terms = dataclasses.replace(terms, solo=location.kind.is_private)
        command = replace(command, by=self._with_last_stake(location, command.by))

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            return opening.enter(table, terms, command, at, insist=insist)

        return await self._commit_request(location, command.by, change)

    async def play_again(self, location: Location, limits: Limits, by: c.Actor) -> RequestResult:
        """Follow a finished game with a new one for the same people, on the same terms but for `limits`."""
        by = self._with_last_stake(location, by)

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table and table.stage is not Stage.OVER:
                raise Refused(phrase("A new game has begun already."), WayOut.SHOW_THE_TABLE)
            if not table or (by.saw and by.saw.table != table.id):
                raise Refused(flow.GAME_OVER, WayOut.NEW_GAME)
            return [Step(opening.play_again(table, limits, by, at))]

        return await self._commit_request(location, by, change)

    async def request(self, location: Location, request: c.Request) -> RequestResult:
        """Carry out a person's request at the table here and save it, or raise `Refused` with nothing changed."""
        if isinstance(request, c.Join | c.Stake) and not self.registry.holdings(location, request.by.id):
            request = replace(request, by=self._with_last_stake(location, request.by))

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table is None:
                raise Refused(NO_TABLE, WayOut.OPEN_A_TABLE)
            return [flow.apply(table, request, at)]

        leaving = isinstance(request, c.Leave | c.Close)
        return await self._commit_request(location, request.by, change, leaving=leaving)

    async def apply_event(self, location: Location, event: c.Event | Callable[[Table], c.Event]) -> None:
        """Apply an event to the table here, if there is one, and tell the listeners of any change.

        An event that depends on the table is given as a function, which is called while the table is locked.
        """

        def change(table: Table | None, at: c.Moment) -> list[Step]:
            if table is None:
                return []
            to_apply = event(table) if callable(event) else event
            return [flow.apply(table, to_apply, at)]

        # The event is part of a larger job, such as forgetting someone, which a damaged table must not stop.
        with suppress(SetAside):
            before, after = await self._commit(location, change)
            if after is not before:
                self._tell_of_change(location)

    async def clear_away(self, location: Location) -> None:
        """Delete the table here, if its game is over."""
        await self._commits.clear_away(location)

    async def forget(self, guild: int, user: int) -> None:
        """Take someone's name and id out of all of a server's open tables."""
        entries = await self._commits.tables_once_saved(guild)
        await asyncio.gather(*(self.apply_event(entry.location, c.Forget(user)) for entry in entries))
        for entry in entries:
            if entry.news and entry.news.new_leader:  # The news may name them, even at a table where they never sat.
                entry.news = None
                self._tell_of_change(entry.location)
            if entry.location.owner == user:  # A private table is stored under its owner's id.
                await self.clear_away(entry.location)

    async def shut_out(self, guild: int, now: float) -> None:
        """Unseat everyone in a server who is barred or on a break, playing out their hands, and tell the listeners."""
        entries = await self._commits.tables_once_saved(guild)
        await self._unseat_excluded(entries, now)
        self._commits.tell(lambda listener: listener.shut_out(guild))

    async def amend(self, guild: int, settings: ServerSettings) -> None:
        """Bring a server's tables into line with its settings."""

        def amendment(table: Table) -> c.Amend:
            return c.Amend(settings.amended(table.terms))

        entries = await self._commits.tables_once_saved(guild)
        await asyncio.gather(*(self.apply_event(entry.location, amendment) for entry in entries))

    def _take_up(self, location: Location, table: Table) -> None:
        """Put a stored table in memory, under its server's present settings and with its waits started afresh."""
        terms = servers.settings(self._db, location.guild).amended(table.terms)
        renewed = timing.renew(replace(table, terms=terms), self._clock())
        self._commits.keep(location, renewed)
        if table.stage is Stage.OVER and not table.sharpest:  # The bot may have stopped before naming the sharpest.
            self._commits.tell(lambda listener: listener.ended(location, table.id))

    def _with_last_stake(self, location: Location, by: c.Actor) -> c.Actor:
        """Return the person with the stake that they last chose in this server filled in."""
        return replace(by, last_stake=players.last_stake(self._db, location.guild, by.id))

    async def _unseat_excluded(self, entries: list[OpenTable], now: float) -> None:
        """Unseat from these tables everyone who is barred or on a break."""
        for entry in entries:
            for user in entry.table.seats:
                if now < exclusions.until(self._db, entry.location.guild, user):
                    await self.apply_event(entry.location, c.Unseat(user))

    async def _commit_request(
        self, location: Location, by: c.Actor, change: Change, *, leaving: bool = False
    ) -> RequestResult:
        """Commit a person's change. Someone who is barred or on a break is refused, unless they are `leaving`."""

        def change_if_allowed(table: Table | None, at: c.Moment) -> list[Step]:
            if not leaving:
                exclusions.check(self._db, location.guild, by.id, by.at or at.now)
            return change(table, at)

        before, after = await self._commit(location, change_if_allowed)
        assert after is not None
        return RequestResult.between(before, after, by.id)

    async def _commit(self, location: Location, change: Change) -> tuple[Table | None, Table | None]:
        """Save a change, unless the bot is stopping, and return the table before and after it."""
        if self._stopping:
            raise Refused(STOPPING)
        task = self._tasks.start(self._commits.commit(location, change))
        # Once a change has begun, memory must follow the disk, even if whoever asked is cancelled.
        return await asyncio.shield(task)

    def _tell_of_change(self, location: Location) -> None:
        self._commits.tell(lambda listener: listener.changed(location))

    def _start_what_is_due(self, entry: OpenTable) -> None:
        if not self._stopping:
            self._tasks.start(self._do_what_is_due(entry))

    async def _do_what_is_due(self, entry: OpenTable) -> None:
        """Act on a table whose timer has rung: pause it, wait longer, clear it away, or let its deadline pass."""
        location = entry.location
        renewed = self._timers.correct_waits(entry)
        if self.sight.needs_a_tap(location) and not entry.table.paused:
            await self.apply_event(location, c.Pause())
        elif timing.due(entry.table) > self._clock():  # The deadline has moved since the timer was set.
            self._timers.set_timer(entry)
            if renewed:
                self._commits.tell(lambda listener: listener.renewed(location))
        elif entry.table.stage is Stage.OVER:
            await self.clear_away(location)
        else:
            await self.apply_event(location, c.Tick())
