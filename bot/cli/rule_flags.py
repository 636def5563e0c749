"""The flags that choose a rule set."""

import argparse

from bot import presets
from bot.engine.refusal import quoted
from bot.engine.rules import Rules, read_options
from bot.language.phrases import either


def chosen_rules(arguments: argparse.Namespace) -> Rules:
    return presets.preset(arguments.rules).with_options(read_options(dict(arguments.set).items()))


def add_rules(command: argparse.ArgumentParser) -> None:
    command.add_argument("--rules", default=presets.DEFAULT, metavar="R", help=str(either(presets.NAMES)))
    command.add_argument(
        "--set", type=_option, action="extend", nargs="+", default=[], metavar="K=V", help="change options of the rules"
    )


def _option(text: str) -> tuple[str, str]:
    option, equals, setting = text.partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not of the form option=value, such as decks=2")
    return option, setting
