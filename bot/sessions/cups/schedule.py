"""This module works out which step is due next in a running cup, and when."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.cup import flow
from bot.engine.cup.state import Cup, CupStage
from bot.engine.table.terms import FINAL
from bot.sessions.cups.seating import Seating
from bot.sessions.sight import latest, loop_now
from bot.sessions.tables.tables import Tables
from bot.store.cups import cups as stored
from bot.store.cups.cups import Edit
from bot.store.db.database import Database
from bot.store.location import Location


@dataclass(frozen=True)
class Schedule:
    """A schedule times a cup's waits: the wait for entrants, and then each heat."""

    db: Database
    tables: Tables
    seating: Seating
    clock: Callable[[], float]

    def wait_ends(self, here: Location, cup: Cup) -> float:
        """Return when the wait for entrants or the present heat will end, if nobody does anything more."""
        if cup.stage is CupStage.ENTRY:
            return cup.deadline
        return flow.heat_ends(cup, self.seating.progress(here, cup))

    async def prepare_next_step(self, here: Location, cup: Cup) -> Edit | None:
        """Return the edit that is due now, or None. If it ends a heat, close the heat's tables first."""
        if cup.stage is CupStage.FINAL:
            return await self._end_of_the_final(here, cup)
        if self.clock() < self.wait_ends(here, cup):
            return None
        if renewal := self._renewal(here, cup):
            return renewal
        if cup.stage is CupStage.ENTRY:
            return partial(flow.begin, now=self.clock())
        # Closing plays out any hands in play, which must be on record before the results are read.
        await self.seating.close_tables(cup.id)
        results = await stored.results(self.db, cup.id, cup.heat)
        return partial(flow.end_heat, results=results, now=self.clock())

    async def _end_of_the_final(self, here: Location, cup: Cup) -> Edit | None:
        """Return the edit that scores the final and ends the cup, or None while the final is being played."""
        withdrawn = self.seating.left_the_final(here, cup)
        if withdrawn is None:
            return None
        results = await stored.results(self.db, cup.id, FINAL)
        return partial(flow.end_final, results=results, withdrawn=withdrawn)

    def _renewal(self, here: Location, cup: Cup) -> Edit | None:
        """Return the edit that restarts a wait which has run out, if someone could not see all of it.

        The new wait counts from when everything came back into view. If that wait has run out too, return None.
        """
        unfinished = self.seating.unfinished_heats(here, cup)
        if cup.stage is CupStage.HEATS and not unfinished:
            return None
        in_view_from = self._in_view_from(here, cup, unfinished)
        if in_view_from <= cup.since:
            return None
        renewed = flow.renew(cup, in_view_from)
        if renewed.running and self.wait_ends(here, renewed) <= self.clock():
            return None
        return partial(flow.renew, now=in_view_from)

    def _in_view_from(self, here: Location, cup: Cup, heats: list[Location]) -> float:
        """Return the wall time since which the cup's message and these tables have all been in view.

        If any of them is out of view now, as in an outage, return the present time.
        """
        heats_since = [self.tables.in_view_since(heat) for heat in heats]
        awake_since = self.tables.wakefulness.check_for_pause()
        message_since = self.tables.sight.cup_in_view_since(here, cup)
        since = latest(awake_since, message_since, *heats_since)
        if since is None:
            return self.clock()
        return self.clock() - (loop_now() - since)
