"""This module carries out `holecard odds`, which puts the advisor on the command line."""

from argparse import Namespace
from dataclasses import replace
from itertools import chain

from bot.cli.rule_flags import chosen_rules
from bot.engine.refusal import Refused


def odds(arguments: Namespace) -> int:
    """Print the value of each move for a hand or, if no hand is given, the strategy chart and the edge."""
    from bot.advisor import positions
    from bot.terminal.odds import print_game, print_hand

    rules = chosen_rules(arguments)
    positions.check_advised(rules)
    if (arguments.hand is None) != (arguments.up is None):
        raise Refused("A hand needs both its cards and the dealer's: write them as in --hand 8,8 --up 10.")
    rules = replace(rules, decks=rules.decks_for(1))
    if arguments.hand is None:
        print_game(rules, as_json=arguments.json)
    elif len(arguments.up) > 1:
        raise Refused("The dealer shows one card: write it as in --up 10.")
    else:
        hand = tuple(chain.from_iterable(arguments.hand))  # Each word after --hand is read as its own run of cards.
        position = positions.of_cards(rules, hand, arguments.up[0])
        print_hand(position, as_json=arguments.json)
    return 0
