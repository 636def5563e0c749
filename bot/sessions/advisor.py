"""The advisor at work beside the tables: in threads, so that a move never waits for it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace

from bot.advisor import positions
from bot.advisor.advice import advise, shortfall
from bot.advisor.grading import grade
from bot.advisor.hints import Hint, hint
from bot.advisor.strategy import Strategy, strategy
from bot.engine.refusal import Refused
from bot.engine.round import notation
from bot.engine.round.grades import Grade
from bot.engine.round.referee import game_of
from bot.engine.rules import Rules
from bot.engine.table.commands import Actor, NameSharpest, Play, TakeHint
from bot.engine.table.view import TableView
from bot.language.phrases import phrase
from bot.sessions.tables.tables import Tables
from bot.store.db.database import Database, Unsaved
from bot.store.league import sharpest
from bot.store.location import Location
from bot.store.rounds import grades, records
from bot.store.rounds.records import RoundRecord
from bot.tasks import Tasks

log = logging.getLogger(__name__)

_ROUNDS_AT_ONCE = 200
_GRADING_SECONDS = 10
"""Rounds are graded in batches, this long after the first. Whatever shows a grade catches up first."""


class Advisor:
    def __init__(self, db: Database, tables: Tables) -> None:
        self._db, self._tables = db, tables
        self._grading, self._grading_soon = asyncio.Lock(), False
        self._tasks = Tasks()
        self._charting = asyncio.Lock()
        """A queue for charts, so that those who wait hold no thread."""

    async def stop(self) -> None:
        await self._tasks.finish(patience=0)

    def grade_soon(self) -> None:
        if not self._grading_soon:
            self._grading_soon = True
            self._tasks.start(self._grade_after_a_while())

    def name_sharpest_soon(self, location: Location, table_id: str) -> None:
        self._tasks.start(self.name_sharpest(location, table_id))

    async def hint(self, location: Location, by: Actor) -> Hint:
        await self._tables.request(location, TakeHint(by))
        view = self._tables.registry.require_view(location, by.id)
        seat = view.seat(by.id)
        if not (seat and seat.offers):
            raise Refused(phrase("Your turn ended just then. Ask again on your next."))
        return await asyncio.to_thread(hint, positions.at_table(view, seat))

    async def mistake(self, view: TableView, play: Play, least_cost: float = 0) -> Hint | None:
        """Return the hint that would have prevented a move, if it gave away that much of a stake and hints are on."""
        if not (view.terms.hints and view.traits.advised and (seat := view.seat(play.by.id))):
            return None
        position = positions.at_table(view, seat)
        move = view.traits.synonyms.get(play.move, play.move)
        amount = play.amount or position.offers[move].usual

        def judge() -> Hint | None:
            cost = shortfall(position, advise(position), move, amount)
            return hint(position) if cost and cost >= least_cost else None

        return await asyncio.to_thread(judge)

    async def strategy(self, rules: Rules, decks: int) -> Strategy:
        positions.check_advised(rules)
        async with self._charting:
            return await asyncio.to_thread(strategy, replace(rules, decks=decks))

    async def edge(self, rules: Rules, decks: int) -> float | None:
        """None for a game that the advisor does not know, or that has no stakes."""
        known = game_of(rules).TRAITS.advised and not rules.points
        return (await self.strategy(rules, decks)).edge if known else None

    async def grade_waiting(self) -> None:
        """Grade every round that is waiting and name the sharpest of closed weeks, as far as the disk allows."""
        async with self._grading:
            with suppress(Unsaved):
                while waiting := await records.ungraded(self._db, _ROUNDS_AT_ONCE):
                    await grades.save(self._db, await asyncio.to_thread(_grade_all, waiting))
                    if len(waiting) < _ROUNDS_AT_ONCE:
                        break
                await sharpest.name_due(self._db)

    async def name_sharpest(self, location: Location, table_id: str) -> None:
        await self.grade_waiting()
        if found := await grades.sharpest(self._db, location.guild, table_id):
            await self._tables.apply_event(location, NameSharpest(table_id, *found))

    async def _grade_after_a_while(self) -> None:
        await asyncio.sleep(_GRADING_SECONDS)
        self._grading_soon = False
        await self.grade_waiting()


def _grade_all(waiting: list[RoundRecord]) -> dict[int, list[Grade]]:
    return {record.id: _grade(record) for record in waiting}


def _grade(record: RoundRecord) -> list[Grade]:
    try:
        return grade(record.written, notation.read_manners(record.manners))
    except Exception as error:  # One damaged record must not hold up the rest for ever.
        log.warning("Round %s cannot be graded: %r", record.code, error)
        return []
