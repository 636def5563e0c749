"""This module loads the presets, which are the rule sets that ship in data/presets."""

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
    """Return the rules of every preset, by the preset's name."""
    return {name: _load(name) for name in NAMES}


def preset(name: object) -> Rules:
    """Return the preset with this name, whatever its case or the spaces around it, and refuse anything else."""
    if isinstance(name, str):
        rules = presets().get(name.strip().lower())
        if rules:
            return rules
    raise Refused(phrase("There are no rules called {typed}: choose {names}.", typed=quoted(name), names=either(NAMES)))


def played_for_counters() -> list[Rules]:
    """List the presets that are played for counters and not for points. Each of them has a leaderboard."""
    return [rules for rules in presets().values() if not rules.points]


def played_in_cups() -> list[Rules]:
    return [rules for rules in played_for_counters() if rules.game == "blackjack"]


def _load(name: str) -> Rules:
    file = files("data") / "presets" / f"{name}.toml"
    document = tomllib.loads(file.read_text(encoding="utf-8"))
    options = document.pop("options")
    adjustable = document.pop("adjustable", None)
    rules = Rules(name, _TITLES[name], **document).with_options(options)
    if adjustable is None:
        return rules
    # The limit on what may be changed comes last, or it would refuse the preset's own options.
    return replace(rules, adjustable=tuple(adjustable))
