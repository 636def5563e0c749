"""The rule sets that ship in data/presets."""

import tomllib
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from importlib.resources import files

from bot.engine.refusal import Refused, quoted
from bot.engine.rules import Rules
from bot.language.phrases import either, marked, phrase

DEFAULT = "home"
_TITLES = {
    DEFAULT: marked("Home rules"),
    "casino": marked("Casino"),
    "fun21": marked("Fun 21"),
    "points": marked("Points"),
    "pontoon": marked("Pontoon"),
}
NAMES = tuple(_TITLES)


@cache
def presets() -> Mapping[str, Rules]:
    return {name: _load(name) for name in NAMES}


def preset(name: object) -> Rules:
    if isinstance(name, str) and (rules := presets().get(name.strip().lower())):
        return rules
    raise Refused(phrase("There are no rules called {typed}: choose {names}.", typed=quoted(name), names=either(NAMES)))


def played_for_counters() -> list[Rules]:
    """Each of these has a leaderboard."""
    return [rules for rules in presets().values() if not rules.points]


def played_in_cups() -> list[Rules]:
    return [rules for rules in played_for_counters() if rules.game == "blackjack"]


def _load(name: str) -> Rules:
    document = tomllib.loads((files("data") / "presets" / f"{name}.toml").read_text(encoding="utf-8"))
    options, adjustable = document.pop("options"), document.pop("adjustable", None)
    rules = Rules(name, _TITLES[name], **document).with_options(options)
    return replace(rules, adjustable=None if adjustable is None else tuple(adjustable))
