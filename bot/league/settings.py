"""This module defines what a server's admins have chosen. The names of the fields are stored."""

from dataclasses import asdict, dataclass, replace
from datetime import time
from functools import cache
from typing import ClassVar

from bot import presets
from bot.engine.rules import Rules, Variants
from bot.engine.table.terms import Limits, Terms
from bot.league.calendar import Calendar, Span
from bot.preferences import Look

USUAL_ALLOWANCE = 20
LARGEST_ALLOWANCE = 10_000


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
    """A ranking holds the settings on which a week's result rests."""

    rules: tuple[str, ...]
    variants: Variants
    limits: Limits
    rounds_a_day: int


@dataclass(frozen=True, slots=True)
class HeldWeek:
    """A held week is a conversation's week that keeps its ranking and calendar, however the settings are changed."""

    starts: int
    ranking: Ranking
    usual_rules: str
    next_calendar: Calendar
    """This is the chosen calendar, which comes into force when the week ends."""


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
    """This is the server's language according to Discord, kept for when there is no connection to ask."""
    ranked: tuple[str, ...] | None = None
    """These rule sets are chosen to be ranked. None means that the ranked game follows `rules`."""
    rounds_a_day: int = USUAL_ALLOWANCE
    """Each player has this many ranked rounds a day, where 0 is no limit."""
    calendar: Calendar = Calendar()  # noqa: RUF009
    announce: int | None = None
    """This is the channel that is chosen for announcements, if any is."""
    daily_post: bool = False
    champion_role: int | None = None
    weekly_cup: WeeklyCup | None = None
    channels: tuple[int, ...] = ()
    """The bot may be seen only in these channels, or everywhere if no channel is chosen."""
    held: HeldWeek | None = None

    @property
    def chosen_calendar(self) -> Calendar:
        """Return the calendar that was last chosen, even if a held week keeps it from being in force."""
        return self.held.next_calendar if self.held else self.calendar

    @property
    def chosen_ranking(self) -> Ranking:
        """Return the ranking that was last chosen, even if a held week keeps it from being in force."""
        return Ranking(self.ranked_rules, self.variants, self.limits, self.rounds_a_day)

    @property
    def ranking(self) -> Ranking:
        """Return the ranking that is in force."""
        return self.held.ranking if self.held else self.chosen_ranking

    @property
    def table_limits(self) -> Limits:
        """Return the limits of a new table. The stakes of a held week stay open, so that its leader can be caught."""
        chosen = self.limits
        ranked = self.ranking.limits
        least = min(chosen.min_stake, ranked.min_stake)
        most = max(chosen.max_stake, ranked.max_stake)
        return Limits(max(chosen.pile, ranked.pile), least, most)

    @property
    def ranked_rules(self) -> tuple[str, ...]:
        """Return the rule sets chosen for the main board. A server that plays for points ranks the usual game."""
        if self.ranked:
            return self.ranked
        if presets.preset(self.rules).points:
            return (presets.DEFAULT,)
        return (self.rules,)

    def next_cup(self, now: float) -> int | None:
        """Return when the next weekly cup after now starts, or None if the server has no weekly cup."""
        cup = self.weekly_cup
        if not cup:
            return None
        past_the_hour = cup.at.minute * 60
        on_the_hour = replace(self.calendar, day=cup.day, hour=cup.hour)
        return on_the_hour.around(Span.WEEK, now - past_the_hour).ends + past_the_hour

    def server_rules(self, name: str) -> Rules:
        """Return the named rule set, with each of the server's house rules that the rule set has a choice of."""
        return _with_house_rules(name, self.variants)

    def ranks(self, rules: Rules) -> bool:
        """Tell whether rules are ranked: they must be a ranked rule set, with just the ranked house rules."""
        ranking = self.ranking
        return rules.name in ranking.rules and rules == _with_house_rules(rules.name, ranking.variants)

    def welcomes(self, channel: int, parent: int | None = None) -> bool:
        """Tell whether the bot may be seen in a channel. A thread is welcome if its parent channel is."""
        return not self.channels or channel in self.channels or parent in self.channels

    def terms(self, rules_name: str | None = None, variants: Variants | None = None) -> Terms:
        """Return the terms of a new table. In a held week, a table with no `variants` is for the ranked game."""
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
        """Return the terms of a new cup, under the named rules, or else the server's, or else the usual rules."""
        suits_a_cup = presets.preset(self.rules) in presets.played_in_cups()
        fallback = self.rules if suits_a_cup else presets.DEFAULT
        return Terms(self.server_rules(rules_name or fallback), self.limits)

    def amended(self, terms: Terms) -> Terms:
        """Return an open table's terms, brought into line with these settings.

        The stakes can only come down. The pile stays, since the players' counters rest on it.
        """
        if terms.cup:  # A cup's entrants all play on the terms that the cup was called with.
            return terms
        old = terms.limits
        new = self.table_limits
        limits = Limits(old.pile, min(old.min_stake, new.min_stake), min(old.max_stake, new.max_stake))
        return replace(terms, limits=limits, ranked=self.ranks(terms.rules), ranked_stake=self.terms().ranked_stake)

    def with_variants(self, chosen: Variants) -> "ServerSettings":
        """Return these settings with some house rules changed.

        A choice that only repeats the server's rule set is no house rule, and leaves the other rule sets alone.
        """
        usual = asdict(presets.preset(self.rules).variants)
        kept = {name: None if wanted == usual[name] else wanted for name, wanted in _given(chosen).items()}
        return replace(self, variants=replace(self.variants, **kept))


@cache
def _with_house_rules(name: str, variants: Variants) -> Rules:
    usual = presets.preset(name)
    return usual.with_variants(_open_to(usual, variants))


def _open_to(rules: Rules, variants: Variants) -> Variants:
    """Keep only the variants that a rule set has a choice of."""
    return Variants(**{name: wanted for name, wanted in _given(variants).items() if rules.has_choice_of(name)})


def _given(variants: Variants) -> dict[str, bool]:
    """Return the variants that are not None, by name."""
    return {name: wanted for name, wanted in asdict(variants).items() if wanted is not None}
