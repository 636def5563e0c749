"""This module keeps a cup's tables in step with its stage, and reads how far their games have got."""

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
    """Seating opens, closes and reads a cup's tables: one for each entrant in a heat, and one for the final."""

    db: Database
    tables: Tables

    async def arrange_tables(self, here: Location, cup: Cup) -> None:
        """Open the tables that a cup's stage lacks, or close them all if it is over. Unseat whoever has withdrawn.

        A table that is gone after hands were played at it was damaged. It is not opened again, since that would give
        its players extra hands.
        """
        if not cup.running:
            await self.close_tables(cup.id)
        elif cup.stage is CupStage.HEATS:
            await self._open_missing_heats(here, cup)
        elif cup.stage is CupStage.FINAL and not await self._has_had_a_final(here, cup):
            await self.tables.open_for_a_cup(here.final(cup.id), partial(final_table, cup))
        await self._unseat_the_withdrawn(here, cup)

    async def close_tables(self, cup_id: int) -> None:
        """End the game at each of a cup's tables. Any hands in play are played out."""
        locations = [location for location in self._unfinished_cup_tables() if location.cup == cup_id]
        await asyncio.gather(*(self.tables.apply_event(location, Abandon()) for location in locations))

    async def close_stray_tables(self) -> None:
        """End the games of cups that are not running, having ended just before a crash or in a restore."""
        running = {cup.id for cup in self.tables.registry.cups.values()}
        with_games = {location.cup for location in self._unfinished_cup_tables()}
        for cup_id in with_games - running:
            await self.close_tables(cup_id)

    def progress(self, here: Location, cup: Cup) -> Iterator[Progress]:
        """Yield how far each entrant who is still in the cup has got in the present heat."""
        for entrant in cup.still_in:
            if table := self._present_heat_table(here, cup, entrant):
                yield Progress(finished=table.stage is Stage.OVER, active_at=table.active_at, begun=table.rounds > 0)
            else:
                yield Progress(finished=False, active_at=cup.since, begun=False)

    def unfinished_heats(self, here: Location, cup: Cup) -> list[Location]:
        """List the tables at which entrants have hands of a heat left to play."""
        heats = (here.heat(cup.id, entrant.id) for entrant in cup.still_in)
        return [heat for heat in heats if self.tables.registry.has_game(heat)]

    def left_the_final(self, here: Location, cup: Cup) -> list[int] | None:
        """Return the ids of the finalists who left before the final ended, or None while it is being played."""
        table = self.tables.registry.table(here.final(cup.id))
        if table is None:
            return [finalist.id for finalist in cup.finalists if finalist.withdrawn]
        if table.stage is not Stage.OVER:
            return None
        # Finalists are matched to players by their order, since someone who is forgotten has a new id.
        pairs = zip(cup.finalists, table.players, strict=True)
        return [finalist.id for finalist, player in pairs if player.withdrawn]

    async def _open_missing_heats(self, here: Location, cup: Cup) -> None:
        """Open a table for each entrant who has neither a table nor any hand on record in the present heat."""
        without_a_table = [entrant for entrant in cup.still_in if not self._present_heat_table(here, cup, entrant)]
        if not without_a_table:
            return
        played = await stored.results(self.db, cup.id, cup.heat)
        openings = [
            self.tables.open_for_a_cup(here.heat(cup.id, entrant.id), partial(heat_table, cup, entrant))
            for entrant in without_a_table
            if entrant.id not in played
        ]
        await asyncio.gather(*openings)

    async def _unseat_the_withdrawn(self, here: Location, cup: Cup) -> None:
        for entrant in cup.entrants:
            if not entrant.withdrawn:
                continue
            location = here.final(cup.id) if entrant.finalist else here.heat(cup.id, entrant.id)
            if self.tables.registry.is_seated(location, entrant.id):
                await self.tables.apply_event(location, Unseat(entrant.id))

    async def _has_had_a_final(self, here: Location, cup: Cup) -> bool:
        """Tell whether the final has a table, or any hand on record."""
        if self.tables.registry.table(here.final(cup.id)):
            return True
        return bool(await stored.results(self.db, cup.id, FINAL))

    def _present_heat_table(self, here: Location, cup: Cup, entrant: Entrant) -> Table | None:
        """Return an entrant's table, or None if they have none or it is left over from the heat before."""
        table = self.tables.registry.table(here.heat(cup.id, entrant.id))
        if table and table.terms.cup and table.terms.cup.heat == cup.heat:
            return table
        return None

    def _unfinished_cup_tables(self) -> list[Location]:
        """List the tables, of every cup, whose games are not over."""
        entries = self.tables.registry.by_key.values()
        return [entry.location for entry in entries if entry.location.cup and entry.table.stage is not Stage.OVER]
