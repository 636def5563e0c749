"""What a server's admins have chosen. Its fields' names are stored."""

from dataclasses import asdict, dataclass, replace
from datetime import time
from functools import cache
from typing import ClassVar

from bot import presets
from bot.engine.rules import Rules, Variants
from bot.engine.table.terms import Limits, Terms
from bot.league.calendar import Calendar, Span
from bot.preferences import Look

USUAL_ALLOWANCE, LARGEST_ALLOWANCE = 20, 10_000


@dataclass(frozen=True, slots=True)
class WeeklyCup:
    USUAL_TIME: ClassVar[time] = time(20)

    channel: int
    day: int = 4
    hour: int = USUAL_TIME.hour
    role: int | None = None
    minute: int = USUAL_TIME.minute

    @property
    def at(self) -> time:
        return time(self.hour, self.minute)


@dataclass(frozen=True, slots=True)
class Ranking:
    """The settings on which a week's result rests."""

    rules: tuple[str, ...]
    variants: Variants
    limits: Limits
    rounds_a_day: int


@dataclass(frozen=True, slots=True)
class HeldWeek:
    """A conversation's week that keeps its ranking and its calendar, whatever the settings are changed to."""

    starts: int
    ranking: Ranking
    usual_rules: str
    next_calendar: Calendar
    """This is the chosen one, which comes into force when the week ends."""


@dataclass(frozen=True, slots=True)
class ServerSettings:
    rules: str = presets.DEFAULT
    limits: Limits = Limits()  # noqa: RUF009
    variants: Variants = Variants()  # noqa: RUF009
    together: bool | None = None
    turn_seconds: int = 45
    nudge: bool = True
    look: Look = Look.FELT
    language: str | None = None
    community_language: str | None = None
    """Discord's word on it, kept for when there is no connection to ask."""
    ranked: tuple[str, ...] | None = None
    """None follows `rules`."""
    rounds_a_day: int = USUAL_ALLOWANCE
    """Ranked ones, for each player. 0 is no limit."""
    calendar: Calendar = Calendar()  # noqa: RUF009
    announce: int | None = None
    daily_post: bool = False
    champion_role: int | None = None
    weekly_cup: WeeklyCup | None = None
    channels: tuple[int, ...] = ()
    """Where the bot may be seen. With none chosen, everywhere."""
    held: HeldWeek | None = None

    @property
    def chosen_calendar(self) -> Calendar:
        return self.held.next_calendar if self.held else self.calendar

    @property
    def chosen_ranking(self) -> Ranking:
        return Ranking(self.ranked_rules, self.variants, self.limits, self.rounds_a_day)

    @property
    def ranking(self) -> Ranking:
        """Return the ranking that is in force."""
        return self.held.ranking if self.held else self.chosen_ranking

    @property
    def table_limits(self) -> Limits:
        """Return the limits of a new table. The stakes of a held week stay open, so that its leader can be caught."""
        chosen, ranked = self.limits, self.ranking.limits
        least = min(chosen.min_stake, ranked.min_stake)
        most = max(chosen.max_stake, ranked.max_stake)
        return Limits(max(chosen.pile, ranked.pile), least, most)

    @property
    def ranked_rules(self) -> tuple[str, ...]:
        """The rule sets that the main board counts. A server that plays for points ranks the usual game."""
        return self.ranked or (presets.DEFAULT if presets.preset(self.rules).points else self.rules,)

    def next_cup(self, now: float) -> int | None:
        """Return the first time after now that is set for the weekly cup, if there is one."""
        if not (cup := self.weekly_cup):
            return None
        past_the_hour = cup.at.minute * 60
        on_the_hour = replace(self.calendar, day=cup.day, hour=cup.hour)
        return on_the_hour.around(Span.WEEK, now - past_the_hour).ends + past_the_hour

    def server_rules(self, name: str) -> Rules:
        """A rule set with those of the server's house rules that it has a choice of."""
        return _with_house_rules(name, self.variants)

    def ranks(self, rules: Rules) -> bool:
        ranking = self.ranking
        return rules.name in ranking.rules and rules == _with_house_rules(rules.name, ranking.variants)

    def welcomes(self, channel: int, parent: int | None = None) -> bool:
        """A thread follows its channel."""
        return not self.channels or channel in self.channels or parent in self.channels

    def terms(self, rules_name: str | None = None, variants: Variants | None = None) -> Terms:
        """Return the terms of a new table. In a held week, one that has no `variants` is for the ranked game."""
        rules = self.server_rules(rules_name or self.rules)
        if self.held and not variants:
            rules = _with_house_rules(rules_name or self.held.usual_rules, self.held.ranking.variants)
        if variants:
            wanted = replace(_open_to(rules, self.variants), **_given(variants))
            rules = presets.preset(rules.name).with_variants(wanted)
        return Terms(
            rules,
            self.table_limits,
            self.ranks(rules),
            together=self.together,
            turn_seconds=self.turn_seconds,
            nudge=self.nudge,
            ranked_stake=self.held.ranking.limits.max_stake if self.held else None,
        )

    def cup_terms(self, rules_name: str | None = None) -> Terms:
        """Under the rules named, or the server's, or else the usual ones."""
        own = self.rules if presets.preset(self.rules) in presets.played_in_cups() else presets.DEFAULT
        return Terms(self.server_rules(rules_name or own), self.limits)

    def amended(self, terms: Terms) -> Terms:
        """An open table's. Stakes can only come down, and its pile stays, since its players' counters rest on that."""
        if terms.cup:  # Whose entrants all play on the terms that it was called with.
            return terms
        old, new = terms.limits, self.table_limits
        limits = Limits(old.pile, min(old.min_stake, new.min_stake), min(old.max_stake, new.max_stake))
        return replace(terms, limits=limits, ranked=self.ranks(terms.rules), ranked_stake=self.terms().ranked_stake)

    def with_variants(self, chosen: Variants) -> "ServerSettings":
        """A choice that only repeats the server's rule set is no house rule, and leaves the other rule sets alone."""
        usual = asdict(presets.preset(self.rules).variants)
        kept = {name: None if wanted == usual[name] else wanted for name, wanted in _given(chosen).items()}
        return replace(self, variants=replace(self.variants, **kept))


@cache
def _with_house_rules(name: str, variants: Variants) -> Rules:
    usual = presets.preset(name)
    return usual.with_variants(_open_to(usual, variants))


def _open_to(rules: Rules, variants: Variants) -> Variants:
    return Variants(**{name: wanted for name, wanted in _given(variants).items() if rules.has_choice_of(name)})


def _given(variants: Variants) -> dict[str, bool]:
    return {name: wanted for name, wanted in asdict(variants).items() if wanted is not None}
