"""This module defines a rule set, which names a game and the options that it is played with."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.engine.refusal import Refused, quoted
from bot.language.phrases import Phrase, either, phrase

Setting = bool | int | str

MOST_SEATS = 7

_YES_OR_NO = (True, False)
OPTIONS: Mapping[str, tuple[Setting, ...]] = {
    "decks": ("auto", *range(1, 9)),
    "blackjack_pays": ("3:2", "2:1", "1:1"),
    "dealer_hits_soft_17": _YES_OR_NO,
    "split_by": ("rank", "value"),
    "max_hands": tuple(range(1, 6)),
    "resplit_aces": _YES_OR_NO,
    "hit_split_aces": _YES_OR_NO,
    "double_after_split": _YES_OR_NO,
    "double_any_cards": _YES_OR_NO,
    "double_for_less": _YES_OR_NO,
    "charlie_pays": ("off", "1:1", "2:1"),
    "twenty_one_wins": _YES_OR_NO,
    "blackjack_beats_blackjack": _YES_OR_NO,
    "surrender": _YES_OR_NO,
    "insurance": _YES_OR_NO,
}
"""This maps every public option to the values that it takes."""

PAYOUTS = {"1:1": 1.0, "3:2": 1.5, "2:1": 2.0}


@dataclass(frozen=True, slots=True)
class Variants:
    """Variants are the four house rules that a table can choose. A field that is None keeps the rule set's choice."""

    soft_17: bool | None = None
    surrender: bool | None = None
    insurance: bool | None = None
    charlie: bool | None = None


_VARIANT_OPTIONS = {
    "soft_17": "dealer_hits_soft_17",
    "surrender": "surrender",
    "insurance": "insurance",
    "charlie": "charlie_pays",
}


@dataclass(frozen=True, slots=True)
class Rules:
    name: str
    title: str
    """The title is in English. Use `called` to show it."""
    game: str
    points: bool = False
    """A game that is played for points has no stakes, and its only moves are hit and stand."""
    adjustable: tuple[str, ...] | None = None
    """Only the options named here may be changed. None means that every option may be."""

    decks: int | str = "auto"
    blackjack_pays: str = "3:2"
    dealer_hits_soft_17: bool = False
    split_by: str = "rank"
    max_hands: int = 2
    resplit_aces: bool = False
    hit_split_aces: bool = False
    double_after_split: bool = True
    double_any_cards: bool = False
    double_for_less: bool = False
    charlie_pays: str = "off"
    twenty_one_wins: bool = False
    blackjack_beats_blackjack: bool = False
    surrender: bool = False
    insurance: bool = False

    @property
    def called(self) -> Phrase:
        """Return the title as a phrase that can be translated."""
        return phrase(self.title)

    @property
    def variants(self) -> Variants:
        """Return how these rules set each of the four house rules."""
        return Variants(self.dealer_hits_soft_17, self.surrender, self.insurance, self.charlie_pays != "off")

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        """Return these rules with some options changed. Refuse a change that is not allowed."""
        for option, setting in options.items():
            self._check_change(option, setting, typed=option)
        return replace(self, **options)

    def with_variants(self, variants: Variants) -> "Rules":
        """Return these rules with some house rules changed. Refuse a change that is not allowed."""
        options: dict[str, Any] = {}
        for variant, wanted in asdict(variants).items():
            if wanted is None:
                continue
            option = _VARIANT_OPTIONS[variant]
            setting = self._charlie_payout(wanted) if variant == "charlie" else wanted
            self._check_change(option, setting, typed=variant)
            options[option] = setting
        return replace(self, **options)

    def has_choice_of(self, variant: str) -> bool:
        """Tell whether a house rule, named as a field of `Variants`, may be changed."""
        return self.adjustable is None or _VARIANT_OPTIONS[variant] in self.adjustable

    def decks_for(self, people: int) -> int:
        """Return how many decks a round of so many people uses. A human dealer counts among the people."""
        if isinstance(self.decks, int):
            return self.decks
        return 2 if people >= 5 else 1

    def _charlie_payout(self, wanted: bool) -> str:
        """Return `charlie_pays` with the Charlie on or off. A Charlie that is added pays 1:1, the family rule."""
        if not wanted:
            return "off"
        return "1:1" if self.charlie_pays == "off" else self.charlie_pays

    def _check_change(self, option: str, setting: object, typed: str) -> None:
        """Refuse a setting that is unknown, or that changes a fixed option. `typed` is the name that was given."""
        _check_setting(option, setting)
        if self.adjustable is not None and option not in self.adjustable and setting != getattr(self, option):
            why = phrase(
                "{rules} has no choice of `{option}`: leave it out, or play other rules.",
                rules=self.called,
                option=typed,
            )
            raise Refused(why)


def read_options(typed: Iterable[tuple[str, object]]) -> dict[str, object]:
    """Read typed options in any letter case, with numbers, true and false in quotes or not.

    An option that is given two different values is refused. All other checks are left to `with_options`.
    """
    options: dict[str, object] = {}
    for name, setting in typed:
        option = "_".join(name.lower().replace("-", " ").split())
        known = {str(choice).lower(): choice for choice in OPTIONS.get(option, ())}
        spelling = str(setting).strip().lower().removesuffix(".0")
        meant = known.get(spelling, setting)
        first_given = options.setdefault(option, meant)
        if first_given != meant:
            raise Refused(f"The option {quoted(option)} is given twice: keep one.")
    return options


def _check_setting(option: str, setting: object) -> None:
    """Refuse an option that does not exist, or a value that the option does not take."""
    if option not in OPTIONS:
        raise Refused(f"There is no option {quoted(option)}: choose {either(OPTIONS)}.")
    # Python holds True == 1, so the types must match too.
    if not any(setting == allowed and type(setting) is type(allowed) for allowed in OPTIONS[option]):
        allowed = either(str(choice).lower() for choice in OPTIONS[option])
        raise Refused(f"{option} cannot be {quoted(setting)}: choose {allowed}.")
