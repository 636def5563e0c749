"""This module carries out `holecard play` and `holecard practice`, which need a terminal and no token."""

from argparse import Namespace

from bot import config
from bot.cli.rule_flags import chosen_rules
from bot.engine.refusal import Refused, quoted
from bot.engine.rules import MOST_SEATS
from bot.engine.table.terms import Terms, rotates

LONGEST_NAME = 32
_EMOJI_JOINER = "\u200d"
"""This invisible character is part of many emojis, but Python does not count it as printable."""


def play(arguments: Namespace) -> int:
    from bot.terminal.evening import play_evening

    terms = Terms(
        chosen_rules(arguments),
        rounds=arguments.rounds,
        minutes=arguments.minutes,
        rotate=rotates(arguments.dealer, arguments.deal_every),
        deal_every=arguments.deal_every,
    )
    names = _checked_names(arguments.names) or ["You"]
    play_evening(names, terms, arguments.seed)
    return 0


def practice(arguments: Namespace) -> int:
    from bot.advisor.positions import check_advised
    from bot.terminal.practice import practise

    rules = chosen_rules(arguments)
    check_advised(rules)
    practise(config.data_folder() / "practice.db", rules, arguments.seed)
    return 0


def _checked_names(typed: list[str]) -> list[str]:
    """Return the players' names with their spaces tidied, and refuse too many, an unprintable name or a repeat."""
    names = [" ".join(name.split()) for name in typed]
    if len(names) > MOST_SEATS:
        raise Refused(f"A table seats {MOST_SEATS}, and that is {len(names)} names: leave some out.")
    for index, name in enumerate(names):
        if not (1 <= len(name) <= LONGEST_NAME and name.replace(_EMOJI_JOINER, "").isprintable()):
            raise Refused(f"{quoted(name)} is not a name: use 1 to {LONGEST_NAME} printable characters.")
        if name.casefold() in map(str.casefold, names[:index]):
            raise Refused(f"Two players are called {quoted(name)}: give each their own name.")
    return names
