"""The tables at which a cup is played."""

from bot.engine.cup.state import ALL_HANDS, HANDS, Cup, Entrant
from bot.engine.table import opening
from bot.engine.table.commands import Moment
from bot.engine.table.state import Player, Table
from bot.engine.table.terms import FINAL, CupPart, Terms

HAND_SECONDS = 20
"""In the final, to stake and then to play."""


def heat_table(cup: Cup, entrant: Entrant, at: Moment) -> Table:
    """Lay an entrant's table, with their score from the last heat."""
    terms = Terms(cup.terms.rules, cup.terms.limits, rounds=HANDS, hints=False, solo=True, cup=_part(cup, cup.heat))
    return opening.seat_for_a_cup(terms, [Player(entrant.id, entrant.name, entrant.username, entrant.score)], at)


def final_table(cup: Cup, at: Moment) -> Table:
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
    return opening.seat_for_a_cup(terms, [Player(one.id, one.name, one.username) for one in cup.finalists], at)


def _part(cup: Cup, heat: int) -> CupPart:
    return CupPart(cup.id, heat, len(cup.entrants))
