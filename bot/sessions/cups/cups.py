"""This module has everything that a front end can ask of a cup. `runner.py` moves the cups on between requests."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.engine.cup import backing, flow
from bot.engine.cup.state import Cup
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor, Moment
from bot.engine.table.terms import Terms
from bot.language.phrases import phrase
from bot.sessions.cups.runner import Runner
from bot.sessions.cups.seating import Seating
from bot.sessions.tables.listener import Listener
from bot.sessions.tables.tables import Tables
from bot.sessions.tables.timers import no_drift
from bot.store.cups import backers
from bot.store.cups import cups as stored
from bot.store.db.database import Database
from bot.store.db.hashes import EVERY_SERVER
from bot.store.location import Location
from bot.store.people import exclusions

log = logging.getLogger(__name__)


@dataclass
class Cups(Listener):
    """This class takes requests about cups, and listens to the tables at which they are played.

    A channel runs one cup at a time, and `here` is always the location of that channel's shared table. The cups that
    are running can be read from `tables.registry.cups`.
    """

    db: Database
    tables: Tables
    clock: Callable[[], float]
    drift: Callable[[], float] = no_drift
    """This returns how far the clock has jumped since the bot started, in seconds."""
    entropy: Callable[[], str] = secrets.token_hex
    when_changed: Callable[[Location, Cup], object] = lambda here, cup: None
    """This is called whenever a cup may have something new to show."""

    def __post_init__(self) -> None:
        self._running = self.tables.registry.cups
        self._seating = Seating(self.db, self.tables)
        self._runner = Runner(self.db, self.tables, self._seating, self.clock, self.drift, self._tell_of_change)
        self.tables.listen(self)

    def ended(self, location: Location, table_id: str) -> None:
        """Move a cup on when the game at one of its tables ends."""
        if location.kind.is_in_a_cup:
            self._runner.move_on_soon(location.in_the_channel)

    def set_aside(self, location: Location) -> None:
        """Move a channel's cup on when a damaged table there is closed, since the cup may be waiting for that table."""
        self._runner.move_on_soon(location.in_the_channel)

    def shut_out(self, guild: int) -> None:
        """Withdraw whoever may not play from each of a server's cups, in the background."""
        for here, cup in self.in_server(guild).items():
            # Every save withdraws such people first, so the edit itself has nothing to do.
            self._runner.change_soon(here, cup.id, lambda unchanged: unchanged)

    async def load(self) -> None:
        """Resume the stored cups that were running, and report those whose end has yet to be shown.

        The tables must have been loaded first. A cup that cannot be read is called off.
        """
        for here, cup_id in await stored.unfinished(self.db):
            try:
                cup = await stored.load(self.db, here.guild, cup_id)
            except (ValueError, Refused) as error:
                log.warning("The cup in channel %d cannot be read, and is called off: %s", here.channel, error)
                await stored.set_aside(self.db, cup_id)
                continue
            if cup.running:
                self._runner.resume(here, cup)
            else:
                self._tell_of_change(here, cup)
        await self._seating.close_stray_tables()

    async def stop(self) -> None:
        """Finish the changes that are under way, and move no cup on after that."""
        await self._runner.stop()

    async def call(self, here: Location, terms: Terms, by: Actor | None, starts_at: float) -> tuple[Cup, bool]:
        """Call a cup, unless the channel has one running. Return the channel's cup, and whether it is new.

        Showing the cup is left to the caller. `by` is None for a weekly cup, which replaces a person's cup that has
        not started, and takes over its entrants.
        """
        if by:
            self._check_may_play(here, by)
        async with self._runner.lock(here):
            running = self._running.get(here)
            if running:
                gives_way = by is None and not running.started and not running.weekly_at
                if not gives_way:
                    return running, False
            caller = by.id if by else None
            cup = flow.call(terms, caller, starts_at, self._moment())
            if running:
                replaced, cup = await stored.merge(self.db, here, running.id, cup)
                self._tell_of_change(here, replaced)
            else:
                await stored.add(self.db, here, cup, by)
            self._runner.add(here, cup, starts_at)
            return cup, True

    async def get(self, here: Location, cup_id: int) -> Cup:
        """Return a cup, whether it is running or over. Raise `Refused` if it is not stored."""
        if self._runner.is_running(here, cup_id):
            return self._running[here]
        return await stored.load(self.db, here.guild, cup_id)

    async def join(self, here: Location, cup_id: int, who: Actor) -> Cup:
        """Enter someone in a cup. Joining twice changes nothing."""
        self._check_may_play(here, who)
        cup = await self.get(here, cup_id)
        if cup.find(who.id):
            return cup
        if stored.forgotten_in(self.db, here.guild, cup_id, who.id):
            raise Refused(phrase("You were forgotten during this cup, so you cannot join it. You can join the next."))
        return await self._runner.change(here, cup_id, partial(flow.join, who=who, at=self._moment()))

    async def leave(self, here: Location, cup_id: int, user: int) -> Cup:
        """Take someone out of a cup. Once it has started, they cannot come back."""
        return await self._runner.change(here, cup_id, partial(flow.withdraw, people=[user]))

    async def back(self, here: Location, cup_id: int, who: Actor, finalist: int | None) -> Cup:
        """Save whom someone backs to win. `finalist` is an index into `cup.finalists`, or None to back nobody."""
        # Backers take turns at the lock, so that the final's own saves never queue behind all of theirs.
        async with self._runner.lock(here):
            cup = await self.get(here, cup_id)
            if finalist is not None:
                self._check_may_play(here, who)
            backing.check(cup, self._hands_dealt_in_the_final(here, cup), who.id, finalist)
            counts = await backers.choose(self.db, here.guild, cup_id, who, finalist)
            cup = replace(cup, backers=counts)
            self._runner.keep_if_running(here, cup)
            return cup

    def takes_backers(self, here: Location, cup: Cup) -> bool:
        """Tell whether people may back a finalist now, which they can only early in the final."""
        return backing.is_open(cup, self._hands_dealt_in_the_final(here, cup))

    async def start(self, here: Location, cup_id: int, by: Actor) -> Cup:
        """Start a cup early, at the request of its caller or a moderator."""
        return await self._runner.change(here, cup_id, partial(flow.start, by=by, now=self.clock()))

    async def cancel(self, here: Location, cup_id: int, by: Actor) -> Cup:
        """Call a cup off, at the request of a moderator or, until it starts, of its caller."""
        return await self._runner.change(here, cup_id, partial(flow.cancel, by=by))

    async def interrupt(self, here: Location) -> None:
        """Call off any cup in a channel that the bot has lost."""
        if cup := self._running.get(here):
            await self._runner.change(here, cup.id, flow.interrupt)

    async def leave_all(self, guild: int, user: int) -> None:
        """Take someone out of each of a server's cups, so that no cup opens a table in their name after this."""
        for here, cup in self.in_server(guild).items():
            await self.leave(here, cup.id, user)

    def in_server(self, guild: int) -> dict[Location, Cup]:
        """Return the running cups of a server, or of `EVERY_SERVER`, by channel."""
        return {here: cup for here, cup in self._running.items() if guild in (here.guild, EVERY_SERVER)}

    def finished(self, here: Location, cup: Cup) -> int:
        """Count the entrants who have played all their hands in the present heat."""
        return sum(progress.finished for progress in self._seating.progress(here, cup))

    def _check_may_play(self, here: Location, person: Actor) -> None:
        """Refuse someone who is barred or on a break."""
        exclusions.check(self.db, here.guild, person.id, person.at or self.clock())

    def _hands_dealt_in_the_final(self, here: Location, cup: Cup) -> int:
        final = self.tables.registry.table(here.final(cup.id))
        return final.rounds if final else 0

    def _tell_of_change(self, here: Location, cup: Cup) -> None:
        # The callback is looked up each time, since a front end sets it after this object is built.
        self.when_changed(here, cup)

    def _moment(self) -> Moment:
        return Moment(self.clock(), self.entropy())
