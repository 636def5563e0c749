"""Someone's recent rounds, a page at a time."""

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
    """By round and move number."""


async def page(db: Database, guild: int, user: int, number: int) -> HistoryPage:
    found = await records.recent(db, guild, user, _ROUNDS_A_PAGE + 1, number * _ROUNDS_A_PAGE)
    shown = found[:_ROUNDS_A_PAGE]
    return HistoryPage(user, number, shown, found != shown, await grades.mistakes(db, [one.id for one in shown]))
