"""A rule set: which game it is, and the options that it is played with."""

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
"""Every public option, with the values that it takes."""

PAYOUTS = {"1:1": 1.0, "3:2": 1.5, "2:1": 2.0}


@dataclass(frozen=True, slots=True)
class Variants:
    """The four house rules that a table can choose. None keeps the rule set's own."""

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
    """In English. `called` is for showing."""
    game: str
    points: bool = False
    """Played for points: no stakes, and only hit and stand."""
    adjustable: tuple[str, ...] | None = None
    """The options that may be changed; None for all of them."""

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
        return phrase(self.title)

    @property
    def variants(self) -> Variants:
        return Variants(self.dealer_hits_soft_17, self.surrender, self.insurance, self.charlie_pays != "off")

    def with_options(self, options: Mapping[str, Any]) -> "Rules":
        for option, setting in options.items():
            self._check_change(option, setting, typed=option)
        return replace(self, **options)

    def with_variants(self, variants: Variants) -> "Rules":
        """A Charlie that is added pays 1:1, the family rule."""
        charlie_pays = "1:1" if self.charlie_pays == "off" else self.charlie_pays
        options: dict[str, Any] = {}
        for variant, wanted in asdict(variants).items():
            if wanted is not None:
                setting = (charlie_pays if wanted else "off") if variant == "charlie" else wanted
                self._check_change(_VARIANT_OPTIONS[variant], setting, typed=variant)
                options[_VARIANT_OPTIONS[variant]] = setting
        return replace(self, **options)

    def has_choice_of(self, variant: str) -> bool:
        return self.adjustable is None or _VARIANT_OPTIONS[variant] in self.adjustable

    def decks_for(self, people: int) -> int:
        """A human dealer counts among the people."""
        return self.decks if isinstance(self.decks, int) else 2 if people >= 5 else 1

    def _check_change(self, option: str, setting: object, typed: str) -> None:
        _check(option, setting)
        if self.adjustable is not None and option not in self.adjustable and setting != getattr(self, option):
            why = phrase(
                "{rules} has no choice of `{option}`: leave it out, or play other rules.",
                rules=self.called,
                option=typed,
            )
            raise Refused(why)


def read_options(typed: Iterable[tuple[str, object]]) -> dict[str, object]:
    """In any letter case, and with numbers, true and false in quotes or not. `with_options` checks them."""
    options: dict[str, object] = {}
    for name, setting in typed:
        option = "_".join(name.lower().replace("-", " ").split())
        known = {str(choice).lower(): choice for choice in OPTIONS.get(option, ())}
        meant = known.get(str(setting).strip().lower().removesuffix(".0"), setting)
        if options.setdefault(option, meant) != meant:
            raise Refused(f"The option {quoted(option)} is given twice: keep one.")
    return options


def _check(option: str, setting: object) -> None:
    if option not in OPTIONS:
        raise Refused(f"There is no option {quoted(option)}: choose {either(OPTIONS)}.")
    # Python holds True == 1, so the types must match too.
    if not any(setting == allowed and type(setting) is type(allowed) for allowed in OPTIONS[option]):
        allowed = either(str(choice).lower() for choice in OPTIONS[option])
        raise Refused(f"{option} cannot be {quoted(setting)}: choose {allowed}.")
