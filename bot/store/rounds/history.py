"""This module reads someone's recent rounds, a page at a time."""

from dataclasses import dataclass

from bot.engine.round.grades import Mistake
from bot.store.db.database import Database
from bot.store.rounds import grades, records
from bot.store.rounds.records import RoundRecord

_ROUNDS_A_PAGE = 4


@dataclass(frozen=True, slots=True)
class HistoryPage:
    user: int
    number: int
    rounds: list[RoundRecord]
    has_next: bool
    mistakes: dict[tuple[int, int], Mistake]
    """The mistakes are keyed by the round's id and the move's number."""


async def page(db: Database, guild: int, user: int, number: int) -> HistoryPage:
    """Return a page of someone's rounds, the latest first. Pages are numbered from 0."""
    found = await records.recent(db, guild, user, _ROUNDS_A_PAGE + 1, number * _ROUNDS_A_PAGE)
    shown = found[:_ROUNDS_A_PAGE]
    has_next = len(found) > _ROUNDS_A_PAGE
    mistakes = await grades.mistakes(db, [record.id for record in shown])
    return HistoryPage(user, number, shown, has_next, mistakes)
