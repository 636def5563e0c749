"""Who has a decision to make in Pontoon, and what they may do. No reason given here names a card or a total."""

from bot.engine.amounts import Halves, halves, whole
from bot.engine.cards import Cards, is_ace_and_ten, total
from bot.engine.round.state import BANKER, Hand, Move, Offer, Phase, Round, Ruling, Rulings, Spot, Veto
from bot.engine.rules import Rules
from bot.language.phrases import phrase

MOST_HANDS = 4
LEAST_TO_STICK = 15
BOT_STICKS_ON = 17
_ON_A_HAND = (Move.TWIST, Move.STICK, Move.BUY, Move.SPLIT)


def deciding(round_: Round) -> tuple[int, ...]:
    if round_.phase is Phase.STAKES:
        return tuple(number for number, spot in enumerate(round_.spots) if not spot.hands[0].stake)
    if round_.phase is Phase.BANK:
        return (BANKER,)
    return tuple(number for number, spot in enumerate(round_.spots) if any(map(_is_open, spot.hands)))


def hand_in_play(round_: Round, number: int) -> int:
    return next(index for index, hand in enumerate(round_.spots[number].hands) if _is_open(hand))


def ends_itself(cards: Cards) -> bool:
    """A pontoon, a hard 21, a fifth card or a bust. A soft 21 may still go for a trick."""
    points, soft = total(cards)
    return is_ace_and_ten(cards) or len(cards) == 5 or (points >= 21 and not soft)


def rulings(round_: Round, number: int) -> Rulings:
    if number == BANKER:
        return {Move.TWIST: Offer(), Move.STICK: Offer()}
    spot = round_.spots[number]
    if round_.phase is Phase.STAKES:
        least, most = round_.stake_limits
        return {Move.STAKE: Offer(least, whole(spot.affordable(halves(most))), least)}
    hand = spot.hands[hand_in_play(round_, number)]
    return {
        Move.TWIST: Offer(),
        Move.STICK: Offer()
        if total(hand.cards).points >= LEAST_TO_STICK
        else Veto(phrase("Sticking needs 15 or more.")),
        Move.BUY: _buy(spot, hand),
        Move.SPLIT: _split(spot, hand),
    }


def fallback(round_: Round, number: int) -> Move:
    if round_.phase is Phase.STAKES:
        return Move.STAKE
    if number == BANKER:
        return Move.STICK if total(round_.dealer).points >= BOT_STICKS_ON else Move.TWIST
    return Move.STICK if isinstance(rulings(round_, number)[Move.STICK], Offer) else Move.TWIST


def moves(_: Rules) -> tuple[Move, ...]:
    return (Move.STAKE, *_ON_A_HAND)


def row(round_: Round) -> tuple[Move, ...]:
    if round_.phase is Phase.STAKES:
        return (Move.STAKE,)
    return (Move.TWIST, Move.STICK) if round_.phase is Phase.BANK else _ON_A_HAND


def untwisted(hand: Hand) -> int:
    """How many of a hand's first cards were dealt or bought. The rest were twisted, since no buy follows a twist."""
    return 2 + len(hand.raises)


def _is_open(hand: Hand) -> bool:
    return not (hand.outcome or hand.stood or ends_itself(hand.cards))


def _buy(spot: Spot, hand: Hand) -> Ruling:
    if len(hand.cards) > untwisted(hand):
        return Veto(phrase("There is no buying after a twist."))
    most = spot.affordable(hand.raises[-1] if hand.raises else Halves(2 * hand.stake))
    least = whole(hand.stake)
    return Offer(least, whole(most), least) if most >= hand.stake else Veto(phrase("Your pile cannot pay for a card."))


def _split(spot: Spot, hand: Hand) -> Ruling:
    if len(hand.cards) > 2 or hand.cards[0][0] != hand.cards[1][0]:
        return Veto(phrase("A split needs two cards of one rank, before any buy or twist."))
    if len(spot.hands) == MOST_HANDS:
        return Veto(phrase("Four hands are the most that you can hold."))
    return Offer() if spot.can_pay(hand.stake) else Veto(phrase("Your pile cannot pay for a split."))
