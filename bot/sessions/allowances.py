"""Spending ranked rounds, over all of a server's tables at once."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.table.flow import Step
from bot.engine.table.state import SeatedRound, SeatRanking, Table
from bot.engine.table.view import Allowance
from bot.league import allowance, counting
from bot.league.allowance import Day
from bot.league.settings import ServerSettings
from bot.store.db.database import Database
from bot.store.league import days
from bot.store.league.days import Spending


class Allowances:
    """A round is counted here before it is saved, so that two tables cannot both spend someone's last."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._days: dict[tuple[int, int], Day] = {}

    def drop_past(self, now: float) -> None:
        self._days = {key: day for key, day in self._days.items() if day.holds(now)}

    def forget(self, guild: int, user: int) -> None:
        self._days.pop((guild, user), None)

    async def remaining(self, guild: int, user: int, settings: ServerSettings, now: float) -> Allowance:
        return allowance.remaining(await self._today(guild, user, settings, now), settings)

    async def ranking(
        self, guild: int, before: Table | None, step: Step, settings: ServerSettings, now: float
    ) -> tuple[Step, list[Spending]]:
        """Stamp the rounds that a step has dealt. What that spends is to be saved with it, or refunded."""
        table, spent = step.table, list[Spending]()
        dealt_before = before.rounds if before and before.id == table.id else 0
        if table.rounds == dealt_before:
            return step, spent
        rounds = {dealt.number: dealt for dealt in (*step.settled, table.dealt) if dealt}
        for number, dealt in rounds.items():
            if number > dealt_before:
                rounds[number] = replace(dealt, rankings=await self._rankings(guild, dealt, settings, now, spent))
        table = replace(table, dealt=table.dealt and rounds[table.dealt.number])
        return Step(table, tuple(rounds[dealt.number] for dealt in step.settled)), spent

    def refund(self, spent: Iterable[Spending]) -> None:
        for guild, user, ends in spent:
            if (day := self._days.get((guild, user))) and day.ends == ends:
                self._days[guild, user] = Day(ends, day.spent - 1)

    async def _today(self, guild: int, user: int, settings: ServerSettings, now: float) -> Day:
        def known() -> Day | None:
            return day if (day := self._days.get((guild, user))) and day.holds(now) and day.spent else None

        stored = known() or await days.next_to_end(self._db, guild, user, now)
        # Another table may have spent meanwhile.
        self._days[guild, user] = known() or allowance.today(stored, settings, now)
        return self._days[guild, user]

    async def _rankings(
        self, guild: int, dealt: SeatedRound, settings: ServerSettings, now: float, spent: list[Spending]
    ) -> tuple[SeatRanking, ...]:
        if not counting.can_be_ranked(dealt, settings):
            return (SeatRanking(),) * len(dealt.players)
        rankings = []
        for user in dealt.players:
            day = await self._today(guild, user, settings, now)
            rankings.append(allowance.ranking(day, settings))
            if rankings[-1].ranked:
                self._days[guild, user] = Day(day.ends, day.spent + 1)
                spent.append(Spending(guild, user, day.ends))
        return tuple(rankings)
