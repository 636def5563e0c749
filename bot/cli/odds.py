"""The advisor on the command line."""

import json
from argparse import Namespace
from dataclasses import replace

from rich.console import Console

from bot.advisor import positions
from bot.advisor.advice import advise, bust_chance
from bot.advisor.strategy import strategy, up_labels
from bot.cli.arguments import chosen_rules
from bot.engine.refusal import Refused
from bot.engine.rules import Rules
from bot.terminal import odds as drawn
from bot.words import odds as wording


def odds(arguments: Namespace) -> int:
    rules = chosen_rules(arguments)
    positions.check_advised(rules)
    if (arguments.hand is None) != (arguments.up is None):
        raise Refused("A hand needs both its cards and the dealer's: write them as in --hand 8,8 --up 10.")
    rules, console = replace(rules, decks=rules.decks_for(1)), Console(highlight=False, markup=False)
    if arguments.hand is None:
        _whole_game(rules, console, as_json=arguments.json)
    elif len(arguments.up) > 1:
        raise Refused("The dealer shows one card: write it as in --up 10.")
    elif arguments.json:
        position = positions.of_cards(rules, arguments.hand, arguments.up[0])
        advice = advise(position)
        print(json.dumps({"ev": advice.values, "best": advice.best, "bust": bust_chance(position)}))
    else:
        console.print(drawn.hint(wording.hint(positions.of_cards(rules, arguments.hand, arguments.up[0]))))
    return 0


def _whole_game(rules: Rules, console: Console, *, as_json: bool) -> None:
    best = strategy(rules)
    if as_json:
        print(json.dumps({"player_edge_pct": round(best.edge * 100, 8), "columns": up_labels(), "chart": best.chart}))
    else:
        console.print(drawn.chart(best.chart))
        if not rules.points:
            console.print(wording.edge(best.edge, rules.decks_for(1)))
