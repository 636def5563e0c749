"""The advisor on the command line."""

from argparse import Namespace
from dataclasses import replace

from bot.cli.rule_flags import chosen_rules
from bot.engine.refusal import Refused


def odds(arguments: Namespace) -> int:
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
        print_hand(positions.of_cards(rules, sum(arguments.hand, ()), arguments.up[0]), as_json=arguments.json)
    return 0
