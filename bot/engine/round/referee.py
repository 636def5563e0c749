"""This module plays a round of whichever game the round's rules name."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.engine.amounts import Counters, Halves, halves
from bot.engine.refusal import Refused
from bot.engine.round import blackjack, pontoon
from bot.engine.round.game import Game
from bot.engine.round.move_names import IN_A_SENTENCE
from bot.engine.round.state import Decision, Hand, Manner, Move, Offer, Round, Spot, Veto
from bot.engine.rules import Rules
from bot.engine.shoe import Shoe
from bot.language.phrases import Phrase, either, joined, phrase, plural

GAMES: Mapping[str, Game] = {"blackjack": blackjack, "pontoon": pontoon}

_DEFAULT_STAKE_LIMITS = Counters(1), Counters(1)
_NOT_NOW = Veto(phrase("That move is not open to you now."))
_NO_SUCH_MOVE = Veto(phrase("These rules have no such move."))


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]


def deal(
    rules: Rules,
    shoe: Shoe,
    stakes: Sequence[Counters],
    piles: Sequence[Halves] | None = None,
    *,
    human_dealer: bool = False,
    stake_limits: tuple[Counters, Counters] = _DEFAULT_STAKE_LIMITS,
) -> Round:
    """Start a round. A stake is 0 where none is down, and piles are unlimited if not given."""
    spots = []
    for number, stake in enumerate(stakes):
        empty_hand = Hand((), halves(stake))
        pile = piles[number] if piles else None
        spots.append(Spot((empty_hand,), pile))
    return game_of(rules).deal(Round(rules, shoe, tuple(spots), human_dealer, stake_limits))


def offers(round_: Round, number: int) -> dict[Move, Offer]:
    """Return the legal moves of a spot that has a decision to make."""
    rulings = game_of(round_.rules).rulings(round_, number)
    return {move: ruling for move, ruling in rulings.items() if isinstance(ruling, Offer)}


def decide(
    round_: Round, number: int, move: Move, amount: Counters | None = None, manner: Manner = Manner.CHOSEN
) -> Round:
    """Make a move for a spot that has a decision to make, or refuse the move."""
    game = game_of(round_.rules)
    move = game.TRAITS.synonyms.get(move, move)
    ruling = game.rulings(round_, number).get(move)
    if ruling is None:
        ruling = _NOT_NOW if move in game.moves(round_.rules) else _NO_SUCH_MOVE
    if isinstance(ruling, Veto):
        instead = phrase("You can {moves}.", moves=either(IN_A_SENTENCE[legal] for legal in offers(round_, number)))
        raise Refused(joined(" ", ruling.why, instead))
    if amount is not None and not ruling.most:
        raise Refused(phrase("No amount goes with {move}: leave it out.", move=IN_A_SENTENCE[move]))
    if amount is not None and not ruling.least <= amount <= ruling.most:
        raise Refused(stake_range(ruling.least, ruling.most) if move is Move.STAKE else _raise_range(move, ruling))
    decision = Decision(number, move, ruling.usual if amount is None else amount, manner)
    round_ = replace(round_, decisions=(*round_.decisions, decision))
    return game.play(round_, decision)


def stake_range(least: Counters, most: Counters) -> Phrase:
    """Say how many counters can be staked."""
    if least == most:
        return plural("You can stake exactly {count} counter.", "You can stake exactly {count} counters.", most)
    return phrase("You can stake {least} to {most} counters.", least=least, most=most)


def _raise_range(move: Move, offer: Offer) -> Phrase:
    """Say how many counters a double or a buy can be for."""
    name = IN_A_SENTENCE[move]
    least, most, _ = offer
    if least == most:
        return plural(
            "You can {move} for exactly {count} counter now.",
            "You can {move} for exactly {count} counters now.",
            most,
            move=name,
        )
    return phrase("You can {move} for {least} to {most} counters now.", move=name, least=least, most=most)
