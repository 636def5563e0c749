"""This module grades a finished round's decisions against best play."""

from collections.abc import Sequence
from itertools import pairwise

from bot.advisor import positions
from bot.advisor.advice import Position, advise, shortfall
from bot.advisor.hints import chart_move, exception
from bot.advisor.strategy import strategy
from bot.engine.amounts import halves
from bot.engine.round import notation
from bot.engine.round.grades import Grade, Mistake
from bot.engine.round.state import Decision, Manner


def grade(written: notation.WrittenRound, manners: Sequence[Manner]) -> list[Grade]:
    """Replay a round, and return each seat's grade. `manners` says how each move came to be made.

    A hinted move, a timeout or the chart's move is nobody's mistake. What it gives away still lowers the expected
    result, so that it does not count as bad luck.
    """
    grades = [Grade(expected=halves(stake) * strategy(written.rules).edge) for stake in written.stakes]
    rounds_around_each_move = pairwise(notation.steps(written))
    moves = zip(rounds_around_each_move, manners, strict=True)
    for move_number, ((before, after), manner) in enumerate(moves, 1):
        decision = after.decisions[-1]
        position = positions.in_round(before, decision.spot)
        seat = grades[decision.spot]
        advice = advise(position)
        short = shortfall(position, advice, decision.move, decision.amount)
        cost = short * halves(position.stake)
        seat.expected -= cost
        if manner is Manner.CHOSEN:
            seat.decisions += 1
            if short and not _follows_the_chart(position, decision):
                cards = exception(position, advice)
                seat.mistakes.append(Mistake(move_number, position.situation, decision.move, advice.best, cost, cards))
    return grades


def _follows_the_chart(position: Position, decision: Decision) -> bool:
    """Tell whether a move is the chart's. A double is the chart's only if it is for as much as is allowed."""
    if decision.move is not chart_move(position):
        return False
    return decision.amount in (0, None, position.offers[decision.move].usual)
