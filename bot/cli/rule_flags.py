"""The flags that choose a rule set."""

import argparse

from bot import presets
from bot.engine.refusal import quoted
from bot.engine.rules import Rules, Setting
from bot.phrases import either


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    return presets.preset(arguments.rules).with_options(dict(arguments.set))


def add_rules(command: argparse.ArgumentParser) -> None:
    command.add_argument("--rules", default=presets.DEFAULT, metavar="R", help=str(either(presets.NAMES)))
    command.add_argument(
        "--set", type=_option, action="extend", nargs="+", default=[], metavar="K=V", help="change options of the rules"
    )


def _option(text: str) -> tuple[str, Setting]:
    option, equals, word = (part.strip() for part in text.lower().partition("="))
    if not equals:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not of the form option=value, such as decks=2")
    number = int(word) if word.isdecimal() and len(word) < 10 else word
    return option.replace("-", "_"), {"true": True, "false": False}.get(word, number)
