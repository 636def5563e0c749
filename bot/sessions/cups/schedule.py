"""What is due next in a running cup."""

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
    db: Database
    tables: Tables
    seating: Seating
    clock: Callable[[], float]

    def wait_ends(self, here: Location, cup: Cup) -> float:
        """Return when the wait for entrants ends, or the present heat."""
        if cup.stage is CupStage.ENTRY:
            return cup.deadline
        return flow.heat_ends(cup, self.seating.progress(here, cup))

    async def next_step(self, here: Location, cup: Cup) -> Edit | None:
        """Return the change that is due now, if any is. The tables of a heat that has ended are closed first."""
        if cup.stage is CupStage.FINAL:
            return await self._end_of_the_final(here, cup)
        if self.clock() < self.wait_ends(here, cup):
            return None
        if renewal := self._renewal(here, cup):
            return renewal
        if cup.stage is CupStage.ENTRY:
            return partial(flow.begin, now=self.clock())
        await self.seating.close(cup.id)
        results = await stored.results(self.db, cup.id, cup.heat)
        return partial(flow.end_heat, results=results, now=self.clock())

    async def _end_of_the_final(self, here: Location, cup: Cup) -> Edit | None:
        left = self.seating.left_the_final(here, cup)
        if left is None:
            return None
        return partial(flow.end_final, results=await stored.results(self.db, cup.id, FINAL), withdrawn=left)

    def _renewal(self, here: Location, cup: Cup) -> Edit | None:
        """Return the change that gives everyone a whole wait, if someone has not been able to see all of this one."""
        heats = list(map(self.tables.in_view_since, self.seating.unfinished_heats(here, cup)))
        if cup.stage is CupStage.HEATS and not heats:
            return None
        since = latest(self.tables.wakefulness.awake_since(), self.tables.sight.cup_in_view_since(here, cup), *heats)
        in_view_from = self.clock() if since is None else self.clock() - (loop_now() - since)
        if in_view_from <= cup.since:
            return None
        renewed = flow.renew(cup, in_view_from)
        if renewed.running and self.wait_ends(here, renewed) <= self.clock():
            return None
        return partial(flow.renew, now=in_view_from)
