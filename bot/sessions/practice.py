"""This module runs people's practice: one drill at a time for each, saved at every answer."""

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
    """A pupil is someone who is practising in a server."""

    guild: int
    user: int
    today: int
    """This is the date where the pupil is, as an ordinal."""


class Practice:
    def __init__(self, db: Database, clock: Callable[[], float], rng: Random | None = None) -> None:
        self._db = db
        self._clock = clock
        self._rng = rng or Random()
        self._locks: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def begin(self, pupil: Pupil, rules: Rules) -> Drill:
        """Return the pupil's unfinished drill if it has these rules, or else make and save a new drill."""
        rules = replace(rules, decks=rules.decks_for(1))
        async with self._lock(pupil):
            drill = self._latest(pupil)
            if drill and not drill.finished and drill.rules == rules:
                return drill
            attempts = await practice.attempts(self._db, pupil.guild, pupil.user, self._clock())
            drill = await asyncio.to_thread(new_drill, rules, attempts, pupil.today, self._rng)
            await practice.save(self._db, pupil.guild, pupil.user, msgspec.json.encode(drill))
            return drill

    def find(self, pupil: Pupil, drill_id: str) -> Drill:
        """Return the pupil's latest drill, or raise `Refused` if that is not the drill with this id."""
        drill = self._latest(pupil)
        if drill and drill.id == drill_id:
            return drill
        raise Refused(phrase("That was an earlier drill. Start practice again for a new one."))

    async def answer(self, pupil: Pupil, drill_id: str, number: int, move: Move) -> Drill:
        """Save the pupil's answer to a drill's hand, and return the drill. Only the first answer to a hand counts."""
        async with self._lock(pupil):
            drill = self.find(pupil, drill_id)
            if number != len(drill.answers) or drill.finished:
                return drill
            hint = await asyncio.to_thread(drill.hint, number)
            if move not in hint.position.offers:
                raise Refused(phrase("That move is not open to you now."))
            drill = msgspec.structs.replace(drill, answers=(*drill.answers, move))
            best = hint.advice.best
            right_on = pupil.today if move is best else None
            attempt = Attempt(hint.position.situation, best, self._clock(), right_on)
            await practice.save(self._db, pupil.guild, pupil.user, msgspec.json.encode(drill), (attempt, pupil.today))
            return drill

    def _latest(self, pupil: Pupil) -> Drill | None:
        """Return the pupil's stored drill, or None if there is none that can be read."""
        if stored := practice.latest_drill(self._db, pupil.guild, pupil.user):
            with suppress(ValueError):  # A damaged drill is passed over, so that a new one can begin.
                return msgspec.json.decode(stored, type=Drill)
        return None

    def _lock(self, pupil: Pupil) -> asyncio.Lock:
        return self._locks.setdefault((pupil.guild, pupil.user), asyncio.Lock())
