"""This module defines and reads `--rules` and `--set`, the flags that choose a rule set."""

import argparse

from bot import presets
from bot.engine.refusal import quoted
from bot.engine.rules import Rules, read_options
from bot.language.phrases import either


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    """Return the preset that `--rules` names, with the changes that `--set` asks for."""
    preset = presets.preset(arguments.rules)
    changes = dict(arguments.set)  # If an option is given twice, its last value counts.
    return preset.with_options(read_options(changes.items()))


def add_rules(command: argparse.ArgumentParser) -> None:
    """Give a command the flags `--rules` and `--set`."""
    command.add_argument("--rules", default=presets.DEFAULT, metavar="R", help=str(either(presets.NAMES)))
    command.add_argument(
        "--set", type=_option, action="extend", nargs="+", default=[], metavar="K=V", help="change options of the rules"
    )


def _option(text: str) -> tuple[str, str]:
    """Split text such as "decks=2" into an option and its setting."""
    option, equals, setting = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not of the form option=value, such as decks=2")
    return option, setting
