"""This module gives hints, charts and grades. It works them out in threads, so that a move never waits for them."""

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
"""Rounds are graded in batches, this long after the first. Whatever shows a grade has them graded first."""


class Advisor:
    def __init__(self, db: Database, tables: Tables) -> None:
        self._db = db
        self._tables = tables
        self._grading = asyncio.Lock()
        self._grading_soon = False
        self._tasks = Tasks()
        self._charting = asyncio.Lock()
        """Requests for charts queue at this lock, so that they hold no thread while they wait."""

    async def stop(self) -> None:
        """Cancel the background work. Rounds that are left ungraded stay stored as waiting."""
        await self._tasks.finish(patience=0)

    def grade_soon(self) -> None:
        """Have the waiting rounds graded in the background after a short delay, unless that is arranged already."""
        if not self._grading_soon:
            self._grading_soon = True
            self._tasks.start(self._grade_after_a_while())

    def name_sharpest_soon(self, location: Location, table_id: str) -> None:
        """Name a finished game's most accurate players, in the background."""
        self._tasks.start(self.name_sharpest(location, table_id))

    async def hint(self, location: Location, by: Actor) -> Hint:
        """Note at the table that someone has taken a hint, and return the hint for their hand."""
        await self._tables.request(location, TakeHint(by))
        view = self._tables.registry.require_view(location, by.id)
        seat = view.seat(by.id)
        if not (seat and seat.offers):
            raise Refused(phrase("Your turn ended just then. Ask again on your next."))
        return await asyncio.to_thread(hint, positions.at_table(view, seat))

    async def mistake(self, view: TableView, play: Play, least_cost: float = 0) -> Hint | None:
        """Return the hint that would have prevented a mistaken move, given the view from before the move.

        Return None if the table has no hints, or the move gave away nothing or less than `least_cost` of a stake.
        """
        seat = view.seat(play.by.id)
        if not (view.terms.hints and view.traits.advised and seat):
            return None
        position = positions.at_table(view, seat)
        move = view.traits.synonyms.get(play.move, play.move)
        amount = play.amount or position.offers[move].usual

        def judge() -> Hint | None:
            cost = shortfall(position, advise(position), move, amount)
            return hint(position) if cost and cost >= least_cost else None

        return await asyncio.to_thread(judge)

    async def strategy(self, rules: Rules, decks: int) -> Strategy:
        """Return the chart and the edge for these rules and decks. Refuse a game that the advisor does not know."""
        positions.check_advised(rules)
        async with self._charting:
            return await asyncio.to_thread(strategy, replace(rules, decks=decks))

    async def edge(self, rules: Rules, decks: int) -> float | None:
        """Return what best play wins for each unit staked, or None for a game that has no advice or no stakes."""
        if not game_of(rules).TRAITS.advised or rules.points:
            return None
        best_play = await self.strategy(rules, decks)
        return best_play.edge

    async def grade_waiting(self) -> None:
        """Grade every round that is waiting and name the sharpest of closed weeks, as far as the disk allows."""
        async with self._grading:
            with suppress(Unsaved):
                while waiting := await records.ungraded(self._db, _ROUNDS_AT_ONCE):
                    graded = await asyncio.to_thread(_grade_all, waiting)
                    await grades.save(self._db, graded)
                    if len(waiting) < _ROUNDS_AT_ONCE:
                        break
                await sharpest.name_due(self._db)

    async def name_sharpest(self, location: Location, table_id: str) -> None:
        """Grade the waiting rounds, and then name a finished game's most accurate players at its table."""
        await self.grade_waiting()
        if found := await grades.sharpest(self._db, location.guild, table_id):
            await self._tables.apply_event(location, NameSharpest(table_id, *found))

    async def _grade_after_a_while(self) -> None:
        await asyncio.sleep(_GRADING_SECONDS)
        self._grading_soon = False
        await self.grade_waiting()


def _grade_all(waiting: list[RoundRecord]) -> dict[int, list[Grade]]:
    """Return the grades of each round's seats, by the round's id."""
    return {record.id: _grade(record) for record in waiting}


def _grade(record: RoundRecord) -> list[Grade]:
    """Grade each seat of a round. A damaged record gets no grades."""
    try:
        return grade(record.written, notation.read_manners(record.manners))
    except Exception as error:  # One damaged record must not hold up the rest for ever.
        log.warning("Round %s cannot be graded: %r", record.code, error)
        return []
