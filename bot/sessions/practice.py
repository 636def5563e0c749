"""Someone's practice: a drill at a time, saved at every answer."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import NamedTuple
from weakref import WeakValueDictionary

import msgspec

from bot.advisor.drill import Drill, new_drill
from bot.engine.refusal import Refused
from bot.engine.round.grades import Attempt
from bot.engine.round.state import Move
from bot.engine.rules import Rules
from bot.language.phrases import phrase
from bot.store.db.database import Database
from bot.store.people import practice


class Pupil(NamedTuple):
    guild: int
    user: int
    today: int
    """The day where they are, as an ordinal."""


class Practice:
    def __init__(self, db: Database, clock: Callable[[], float], rng: Random | None = None) -> None:
        self._db, self._clock, self._rng = db, clock, rng or Random()
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def begin(self, pupil: Pupil, rules: Rules) -> Drill:
        """Or go on with one that is unfinished and on the same rules."""
        rules = replace(rules, decks=rules.decks_for(1))
        async with self._lock(pupil):
            if (drill := self._latest(pupil)) and not drill.finished and drill.rules == rules:
                return drill
            attempts = await practice.attempts(self._db, pupil.guild, pupil.user, self._clock())
            drill = await asyncio.to_thread(new_drill, rules, attempts, pupil.today, self._rng)
            await practice.save(self._db, pupil.guild, pupil.user, msgspec.json.encode(drill))
            return drill

    def find(self, pupil: Pupil, drill_id: str) -> Drill:
        if (drill := self._latest(pupil)) and drill.id == drill_id:
            return drill
        raise Refused(phrase("That was an earlier drill. Start practice again for a new one."))

    async def answer(self, pupil: Pupil, drill_id: str, number: int, move: Move) -> Drill:
        """Only the first answer to a hand counts."""
        async with self._lock(pupil):
            drill = self.find(pupil, drill_id)
            if number != len(drill.answers) or drill.finished:
                return drill
            given = await asyncio.to_thread(drill.hint, number)
            if move not in given.position.offers:
                raise Refused(phrase("That move is not open to you now."))
            best, drill = given.advice.best, msgspec.structs.replace(drill, answers=(*drill.answers, move))
            attempt = Attempt(given.position.situation, best, self._clock(), pupil.today if move is best else None)
            await practice.save(self._db, pupil.guild, pupil.user, msgspec.json.encode(drill), (attempt, pupil.today))
            return drill

    def _latest(self, pupil: Pupil) -> Drill | None:
        if stored := practice.latest_drill(self._db, pupil.guild, pupil.user):
            with suppress(ValueError):  # A damaged one gives way to a new one.
                return msgspec.json.decode(stored, type=Drill)
        return None

    def _lock(self, pupil: Pupil) -> asyncio.Lock:
        return self._locks.setdefault((pupil.guild, pupil.user), asyncio.Lock())
