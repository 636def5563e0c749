"""What a server's admins have chosen. Its fields' names are stored."""

from dataclasses import dataclass

from bot import presets
from bot.engine.rules import Rules
from bot.engine.table.state import Limits, Terms
from bot.league.calendar import Calendar


@dataclass(frozen=True, slots=True)
class ServerSettings:
    rules: str = presets.DEFAULT
    limits: Limits = Limits()  # noqa: RUF009
    ranked: tuple[str, ...] | None = None
    """None follows `rules`."""
    calendar: Calendar = Calendar()  # noqa: RUF009
    announce: int | None = None
    champion_role: int | None = None
    channels: tuple[int, ...] = ()
    """Where the bot may be seen. With none chosen, everywhere."""

    @property
    def ranked_rules(self) -> tuple[str, ...]:
        """The rule sets that the main board counts. A server that plays for points ranks the usual game."""
        return self.ranked or (presets.DEFAULT if presets.preset(self.rules).points else self.rules,)

    def ranks(self, rules: Rules) -> bool:
        return rules.name in self.ranked_rules

    def welcomes(self, channel: int, parent: int | None = None) -> bool:
        """A thread follows its channel."""
        return not self.channels or channel in self.channels or parent in self.channels

    def terms(self, rules_name: str | None = None) -> Terms:
        """Those of a table whose opener says nothing else."""
        rules = presets.preset(rules_name or self.rules)
        return Terms(rules, self.limits, ranked=self.ranks(rules))
