"""This module spends people's ranked rounds as they are dealt, over all of a server's tables at once."""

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
    """This class counts each ranked round before it is saved, so that two tables cannot both spend someone's last."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._days: dict[tuple[int, int], Day] = {}
        """This holds what each person has spent of their day, by server and user."""

    def drop_past(self, now: float) -> None:
        """Drop from memory the counts of every day but the present one."""
        self._days = {key: day for key, day in self._days.items() if day.starts <= now < day.ends}

    def forget(self, guild: int, user: int) -> None:
        """Drop someone's count from memory."""
        self._days.pop((guild, user), None)

    def remaining(self, guild: int, user: int, now: float) -> Allowance:
        """Return how many ranked rounds someone has left today, and when they get more."""
        settings = servers.settings(self._db, guild)
        return allowance.remaining(self._today(guild, user, now, settings.calendar), settings)

    def spend(self, guild: int, before: Table | None, step: Step, now: float) -> tuple[Step, list[Spending]]:
        """Decide which seats are ranked in the rounds that a step has dealt, and count them against the allowances.

        Return the step with those rankings, and what was spent. The caller must save that with the step, or refund it.
        """
        table = step.table
        dealt_before = before.rounds if before and before.id == table.id else 0
        if table.rounds == dealt_before:
            return step, []
        spent: list[Spending] = []
        rounds = {dealt.number: dealt for dealt in (*step.settled, table.dealt) if dealt}
        for number, dealt in rounds.items():
            if number > dealt_before:
                rankings, spent_on_round = self._spend_on_round(guild, dealt, table.terms, now)
                rounds[number] = replace(dealt, rankings=rankings)
                spent += spent_on_round
        latest = rounds[table.dealt.number] if table.dealt else None
        settled = tuple(rounds[dealt.number] for dealt in step.settled)
        return Step(replace(table, dealt=latest), settled), spent

    def news_to_show(self, news: LeagueNews, settled: Settlement) -> LeagueNews | None:
        """Return a round's news, with the allowance of someone who played alone, or None if it does not count."""
        location, table, dealt, now = settled
        if len(dealt.players) == 1:
            news = news._replace(allowance=self.remaining(location.guild, dealt.players[0], now))
        return news if counting.counts(dealt, table.terms) else None

    def refund(self, spent: Iterable[Spending]) -> None:
        """Give back the ranked rounds of a deal that could not be saved."""
        for guild, user, ends in spent:
            day = self._days.get((guild, user))
            if day and day.ends == ends:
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

    def _spend_on_round(
        self, guild: int, dealt: SeatedRound, terms: Terms, now: float
    ) -> tuple[tuple[SeatRanking, ...], list[Spending]]:
        """Spend a ranked round for each seat that can have one. Return every seat's ranking, and what was spent."""
        settings = servers.settings(self._db, guild)
        if not counting.can_be_ranked(dealt, terms, settings):
            return (SeatRanking(),) * len(dealt.players), []
        rankings = []
        spent = []
        for spot, user in enumerate(dealt.players):
            if not counting.has_a_ranked_stake(dealt, spot, terms, settings):
                rankings.append(SeatRanking())
                continue
            day = self._today(guild, user, now, settings.calendar)
            ranking = allowance.ranking(day, settings)
            rankings.append(ranking)
            if ranking.ranked:
                self._days[guild, user] = day._replace(spent=day.spent + 1)
                spent.append(Spending(guild, user, day.ends))
        return tuple(rankings), spent
