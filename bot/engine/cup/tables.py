"""This module opens the tables at which a cup is played."""

from bot.engine.cup.state import ALL_HANDS, HANDS, Cup, Entrant
from bot.engine.table import opening
from bot.engine.table.commands import Moment
from bot.engine.table.state import Player, Table
from bot.engine.table.terms import FINAL, CupPart, Terms

HAND_SECONDS = 20
"""A finalist has this long to stake, and then this long to play."""


def heat_table(cup: Cup, entrant: Entrant, at: Moment) -> Table:
    """Open an entrant's own table for the present heat, starting from their score in the heats that have ended."""
    terms = Terms(cup.terms.rules, cup.terms.limits, rounds=HANDS, hints=False, solo=True, cup=_part(cup, cup.heat))
    player = Player(entrant.id, entrant.name, entrant.username, net=entrant.score)
    return opening.seat_for_a_cup(terms, [player], at)


def final_table(cup: Cup, at: Moment) -> Table:
    """Open the final's table, with the finalists seated in the order in which they qualified."""
    terms = Terms(
        cup.terms.rules,
        cup.terms.limits,
        rounds=HANDS if cup.heat else ALL_HANDS,
        together=True,
        turn_seconds=HAND_SECONDS,
        nudge=False,
        hints=False,
        cup=_part(cup, FINAL),
    )
    players = [Player(finalist.id, finalist.name, finalist.username) for finalist in cup.finalists]
    return opening.seat_for_a_cup(terms, players, at)


def _part(cup: Cup, heat: int) -> CupPart:
    return CupPart(cup.id, heat, len(cup.entrants))
