"""Keeping a cup's tables in step with it, and reading how far they have got."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from bot.engine.cup.flow import Progress
from bot.engine.cup.state import Cup, CupStage, Entrant
from bot.engine.cup.tables import final_table, heat_table
from bot.engine.table.commands import Abandon, Unseat
from bot.engine.table.state import Stage, Table
from bot.engine.table.terms import FINAL
from bot.sessions.tables.tables import Tables
from bot.store.cups import cups as stored
from bot.store.db.database import Database
from bot.store.location import Location


@dataclass(frozen=True)
class Seating:
    db: Database
    tables: Tables

    async def match(self, here: Location, cup: Cup) -> None:
        """Open, close and clear tables to suit a cup's stage.

        A table that is gone after hands were played at it was damaged, and is not opened again.
        """
        if not cup.running:
            await self.close(cup.id)
        elif cup.stage is CupStage.HEATS:
            waiting = [one for one in cup.still_in if not self._in_the_heat(here, cup, one)]
            played = await stored.results(self.db, cup.id, cup.heat) if waiting else {}
            await asyncio.gather(
                *(
                    self.tables.lay(here.heat(cup.id, one.id), partial(heat_table, cup, one))
                    for one in waiting
                    if one.id not in played
                )
            )
        elif cup.stage is CupStage.FINAL and not await self._had_a_final(here, cup):
            await self.tables.lay(here.final(cup.id), partial(final_table, cup))
        for one in (one for one in cup.entrants if one.withdrawn):
            location = here.final(cup.id) if one.finalist else here.heat(cup.id, one.id)
            if (table := self._table(location)) and table.stage is not Stage.OVER and one.id in table.seats:
                await self.tables.apply_event(location, Unseat(one.id))

    async def close(self, cup_id: int) -> None:
        """Hands in play are played out."""
        open_ = [location for location in self._with_games() if location.cup == cup_id]
        await asyncio.gather(*(self.tables.apply_event(location, Abandon()) for location in open_))

    async def close_strays(self) -> None:
        """Those of cups that ended just before a crash, or in a restore."""
        running = {cup.id for cup in self.tables.registry.cups.values()}
        for cup_id in {location.cup for location in self._with_games()} - running:
            await self.close(cup_id)

    def progress(self, here: Location, cup: Cup) -> Iterator[Progress]:
        """Yield how far each entrant who is still in has got in this heat."""
        for entrant in cup.still_in:
            if table := self._in_the_heat(here, cup, entrant):
                yield Progress(table.stage is Stage.OVER, table.active_at, begun=table.rounds > 0)
            else:
                yield Progress(False, cup.since, begun=False)

    def unfinished_heats(self, here: Location, cup: Cup) -> list[Location]:
        heats = (here.heat(cup.id, one.id) for one in cup.still_in)
        return [heat for heat in heats if self.tables.registry.has_game(heat)]

    def left_the_final(self, here: Location, cup: Cup) -> list[int] | None:
        """None while it goes on. Seats are matched by their order, since someone who is forgotten has a new id."""
        if not (table := self._table(here.final(cup.id))):
            return [one.id for one in cup.finalists if one.withdrawn]
        seats = zip(cup.finalists, table.players, strict=True)
        return [one.id for one, player in seats if player.withdrawn] if table.stage is Stage.OVER else None

    async def _had_a_final(self, here: Location, cup: Cup) -> bool:
        return bool(self._table(here.final(cup.id)) or await stored.results(self.db, cup.id, FINAL))

    def _in_the_heat(self, here: Location, cup: Cup, entrant: Entrant) -> Table | None:
        table = self._table(here.heat(cup.id, entrant.id))
        return table if table and table.terms.cup and table.terms.cup.heat == cup.heat else None

    def _table(self, location: Location) -> Table | None:
        return entry.table if (entry := self.tables.registry.by_key.get(location.key)) else None

    def _with_games(self) -> list[Location]:
        entries = self.tables.registry.by_key.values()
        return [entry.location for entry in entries if entry.location.cup and entry.table.stage is not Stage.OVER]
