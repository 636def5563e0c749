"""This module says who has a decision to make in Pontoon, and what they may do.

No veto names a player's cards or their total, since a hand may be private.
"""

from bot.engine.amounts import Halves, halves, whole
from bot.engine.cards import Cards, is_ace_and_ten, total
from bot.engine.round.state import BANKER, Hand, Move, Offer, Phase, Round, Ruling, Rulings, Spot, Veto
from bot.engine.rules import Rules
from bot.language.phrases import phrase

MOST_HANDS = 4
LEAST_TO_STICK = 15
BOT_STICKS_ON = 17
_HAND_MOVES = (Move.TWIST, Move.STICK, Move.BUY, Move.SPLIT)


def deciding(round_: Round) -> tuple[int, ...]:
    """Return the numbers of the spots that have a decision to make, or `BANKER` in the banker's turn."""
    if round_.phase is Phase.STAKES:
        return tuple(number for number, spot in enumerate(round_.spots) if not spot.hands[0].stake)
    if round_.phase is Phase.BANK:
        return (BANKER,)
    return tuple(number for number, spot in enumerate(round_.spots) if any(map(_is_open, spot.hands)))


def hand_in_play(round_: Round, number: int) -> int:
    """Return the index of the hand that a spot's decision is about."""
    return next(index for index, hand in enumerate(round_.spots[number].hands) if _is_open(hand))


def ends_itself(cards: Cards) -> bool:
    """Tell whether a hand is over without a move, as a pontoon, a hard 21, five cards or a bust.

    A soft 21 may still go for a five-card trick.
    """
    points, soft = total(cards)
    return is_ace_and_ten(cards) or len(cards) == 5 or (points >= 21 and not soft)


def rulings(round_: Round, number: int) -> Rulings:
    """Return an offer or a veto for each move that a deciding spot, or the banker, might make."""
    if number == BANKER:
        return {Move.TWIST: Offer(), Move.STICK: Offer()}
    spot = round_.spots[number]
    if round_.phase is Phase.STAKES:
        least, most = round_.stake_limits
        most_affordable = whole(spot.affordable(halves(most)))
        return {Move.STAKE: Offer(least, most_affordable, least)}
    hand = spot.hands[hand_in_play(round_, number)]
    return {
        Move.TWIST: Offer(),
        Move.STICK: _rule_on_stick(hand),
        Move.BUY: _rule_on_buy(spot, hand),
        Move.SPLIT: _rule_on_split(spot, hand),
    }


def fallback(round_: Round, number: int) -> Move:
    """Return the move for someone who makes no move.

    A player stakes or twists until they may stick, and a banker twists until 17.
    """
    if round_.phase is Phase.STAKES:
        return Move.STAKE
    if number == BANKER:
        return Move.STICK if total(round_.dealer).points >= BOT_STICKS_ON else Move.TWIST
    return Move.STICK if isinstance(rulings(round_, number)[Move.STICK], Offer) else Move.TWIST


def moves(_: Rules) -> tuple[Move, ...]:
    """Return every move that Pontoon has."""
    return (Move.STAKE, *_HAND_MOVES)


def row(round_: Round) -> tuple[Move, ...]:
    """Return every move that someone might have in this phase, whatever their cards."""
    if round_.phase is Phase.STAKES:
        return (Move.STAKE,)
    return (Move.TWIST, Move.STICK) if round_.phase is Phase.BANK else _HAND_MOVES


def untwisted(hand: Hand) -> int:
    """Count the first cards of a hand that were dealt or bought. The rest were twisted, as no buy follows a twist."""
    return 2 + len(hand.raises)


def _is_open(hand: Hand) -> bool:
    return not (hand.outcome or hand.stood or ends_itself(hand.cards))


def _rule_on_stick(hand: Hand) -> Ruling:
    if total(hand.cards).points < LEAST_TO_STICK:
        return Veto(phrase("Sticking needs 15 or more."))
    return Offer()


def _rule_on_buy(spot: Spot, hand: Hand) -> Ruling:
    """Offer a card for at least the stake, and at most the last buy or at first twice the stake. Or veto the buy."""
    if len(hand.cards) > untwisted(hand):
        return Veto(phrase("There is no buying after a twist."))
    limit = hand.raises[-1] if hand.raises else Halves(2 * hand.stake)
    most = spot.affordable(limit)
    if most < hand.stake:
        return Veto(phrase("Your pile cannot pay for a card."))
    least = whole(hand.stake)
    return Offer(least, whole(most), least)


def _rule_on_split(spot: Spot, hand: Hand) -> Ruling:
    first, second, *more = hand.cards
    if more or first[0] != second[0]:
        return Veto(phrase("A split needs two cards of one rank, before any buy or twist."))
    if len(spot.hands) == MOST_HANDS:
        return Veto(phrase("Four hands are the most that you can hold."))
    return Offer() if spot.can_pay(hand.stake) else Veto(phrase("Your pile cannot pay for a split."))
