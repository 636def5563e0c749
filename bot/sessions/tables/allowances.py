"""The league's part in a table's change: spending ranked rounds, over all of a server's tables at once."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.engine.table.flow import Step
from bot.engine.table.state import SeatedRound, SeatRanking, Table
from bot.engine.table.terms import Terms
from bot.league import allowance, counting
from bot.league.allowance import Allowance, Day
from bot.league.calendar import Calendar, Span
from bot.league.news import LeagueNews
from bot.store.db.database import Database
from bot.store.league import days, periods
from bot.store.league.days import Spending
from bot.store.rounds.ledger import Settlement
from bot.store.servers import servers


class Allowances:
    """A round is counted here before it is saved, so that two tables cannot both spend someone's last."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._days: dict[tuple[int, int], Day] = {}

    def drop_past(self, now: float) -> None:
        self._days = {key: day for key, day in self._days.items() if day.starts <= now < day.ends}

    def forget(self, guild: int, user: int) -> None:
        self._days.pop((guild, user), None)

    def remaining(self, guild: int, user: int, now: float) -> Allowance:
        settings = servers.settings(self._db, guild)
        return allowance.remaining(self._today(guild, user, now, settings.calendar), settings)

    def spend(self, guild: int, before: Table | None, step: Step, now: float) -> tuple[Step, list[Spending]]:
        """Rank the rounds that a step has dealt. What that spends is to be saved with it, or refunded."""
        table, spent = step.table, list[Spending]()
        dealt_before = before.rounds if before and before.id == table.id else 0
        if table.rounds == dealt_before:
            return step, spent
        rounds = {dealt.number: dealt for dealt in (*step.settled, table.dealt) if dealt}
        for number, dealt in rounds.items():
            if number > dealt_before:
                rounds[number] = replace(dealt, rankings=self._rankings(guild, dealt, table.terms, now, spent))
        table = replace(table, dealt=table.dealt and rounds[table.dealt.number])
        return Step(table, tuple(rounds[dealt.number] for dealt in step.settled)), spent

    def to_tell(self, news: LeagueNews, settled: Settlement) -> LeagueNews | None:
        """Nothing of a round that does not count, and to someone alone their allowance too."""
        location, table, dealt, now = settled
        if len(dealt.players) == 1:
            news = news._replace(allowance=self.remaining(location.guild, dealt.players[0], now))
        return news if counting.counts(dealt, table.terms) else None

    def refund(self, spent: Iterable[Spending]) -> None:
        for guild, user, ends in spent:
            if (day := self._days.get((guild, user))) and day.ends == ends:
                self._days[guild, user] = day._replace(spent=day.spent - 1)

    def _today(self, guild: int, user: int, now: float, calendar: Calendar) -> Day:
        """Find what someone has spent today. A day is known by its start, since a new calendar moves its end."""
        counted = self._days.get((guild, user))
        if counted and counted.calendar == calendar and counted.starts <= now < counted.ends:
            return counted
        today = periods.around(self._db, guild, Span.DAY, now)
        if counted and counted.starts == today.starts:
            return counted._replace(ends=today.ends, calendar=calendar)
        return Day(today.starts, today.ends, days.spent(self._db, guild, user, today.ends), calendar)

    def _rankings(
        self, guild: int, dealt: SeatedRound, terms: Terms, now: float, spent: list[Spending]
    ) -> tuple[SeatRanking, ...]:
        settings = servers.settings(self._db, guild)
        if not counting.can_be_ranked(dealt, terms, settings):
            return (SeatRanking(),) * len(dealt.players)
        rankings = []
        for spot, user in enumerate(dealt.players):
            if not counting.has_a_ranked_stake(dealt, spot, terms, settings):
                rankings.append(SeatRanking())
                continue
            day = self._today(guild, user, now, settings.calendar)
            rankings.append(allowance.ranking(day, settings))
            if rankings[-1].ranked:
                self._days[guild, user] = day._replace(spent=day.spent + 1)
                spent.append(Spending(guild, user, day.ends))
        return tuple(rankings)
