"""Playing a round of whichever game its rules name."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.engine.amounts import WHOLE, counted
from bot.engine.refusal import Refused, either
from bot.engine.round import blackjack, pontoon
from bot.engine.round.game import Game
from bot.engine.round.state import Decision, Hand, Manner, Move, Offer, Round, Spot
from bot.engine.rules import Rules
from bot.engine.shoe import Shoe

GAMES: Mapping[str, Game] = {"blackjack": blackjack, "pontoon": pontoon}

_IN_A_SENTENCE = {Move.DECLINE: "decline insurance"}


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]


def deal(
    rules: Rules,
    shoe: Shoe,
    stakes: Sequence[int],
    piles: Sequence[int] | None = None,
    *,
    human_dealer: bool = False,
    stake_limits: tuple[int, int] = (1, 1),
) -> Round:
    """Start a round. Stakes are whole counters, 0 where none is down; piles are halves, and unlimited if not given."""
    spots = tuple(
        Spot((Hand((), stake * WHOLE),), piles[number] if piles else None) for number, stake in enumerate(stakes)
    )
    return game_of(rules).deal(Round(rules, shoe, spots, human_dealer, stake_limits))


def offers(round_: Round, number: int) -> dict[Move, Offer]:
    """The legal moves of a spot that has a decision to make."""
    rulings = game_of(round_.rules).rulings(round_, number)
    return {move: ruling for move, ruling in rulings.items() if isinstance(ruling, Offer)}


def decide(round_: Round, number: int, move: Move, amount: int | None = None, manner: Manner = Manner.CHOSEN) -> Round:
    """Make a move for a spot that has a decision to make, or refuse it."""
    game = game_of(round_.rules)
    move = game.TRAITS.synonyms.get(move, move)
    ruling = game.rulings(round_, number).get(move, "That move is not open to you now.")
    if isinstance(ruling, str):
        instead = either(_IN_A_SENTENCE.get(legal, legal) for legal in offers(round_, number))
        raise Refused(f"{ruling} You can {instead}.")
    if amount is not None and not ruling.most:
        raise Refused(f"No amount goes with {move}: leave it out.")
    if amount is not None and not ruling.least <= amount <= ruling.most:
        raise Refused(f"You can {move} {'' if move is Move.STAKE else 'for '}{span(ruling.least, ruling.most)} now.")
    decision = Decision(number, move, ruling.usual if amount is None else amount, manner)
    return game.play(replace(round_, decisions=(*round_.decisions, decision)), decision)


def span(least: int, most: int) -> str:
    """A range of whole counters, in words."""
    return f"exactly {counted(most, 'counter')}" if least == most else f"{least:,} to {most:,} counters"
