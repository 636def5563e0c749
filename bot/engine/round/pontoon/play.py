"""This module plays a Pontoon round: a card, the stakes, a second card, the moves, the banker and the showdown."""

from msgspec.structs import replace

from bot.engine.amounts import Halves, halves
from bot.engine.cards import FACE_DOWN, Cards, is_ace_and_ten, total
from bot.engine.round.pontoon.legal import deciding, ends_itself, fallback, hand_in_play, untwisted
from bot.engine.round.state import BANKER, Decision, Hand, Move, Outcome, Phase, Round

_PAYS = {
    Outcome.PONTOON: 2,
    Outcome.TRICK: 2,
    Outcome.HIGHER: 1,
    Outcome.DEALER_BUST: 1,
    Outcome.BUST: -1,
    Outcome.LOWER: -1,
    Outcome.TIE_LOST: -1,
    Outcome.DEALER_TRICK: -2,
    Outcome.DEALER_PONTOON: -2,
}
"""Each outcome pays this multiple of all that the hand has at stake."""


def deal(round_: Round) -> Round:
    """Deal a card each, and go on until someone must decide."""
    return _go_on(round_.dealt_a_card_each())


def play(round_: Round, decision: Decision) -> Round:
    """Carry out a legal decision, and go on until someone must decide."""
    number = decision.spot
    if number == BANKER:
        return _go_on(round_.dealer_draws()) if decision.move is Move.TWIST else _showdown(round_)
    index = hand_in_play(round_, number)
    hand = round_.spots[number].hands[index]
    match decision.move:
        case Move.STAKE:
            round_ = round_.with_hand(number, index, replace(hand, stake=halves(decision.amount)))
        case Move.STICK:
            round_ = round_.with_hand(number, index, replace(hand, stood=True))
        case Move.SPLIT:
            round_ = round_.hand_splits(number, index)
        case _:
            round_ = round_.hand_draws(number, index, raised=halves(decision.amount))
            hand = round_.spots[number].hands[index]
            if total(hand.cards).points > 21:
                round_ = round_.with_hand(number, index, _settle(hand, Outcome.BUST))
    return _go_on(round_)


def dealer_shows(round_: Round, viewer: int | None) -> Cards:
    """Return the banker's cards, which only the banker sees until the banker's turn comes."""
    shown = viewer == BANKER or round_.phase in (Phase.BANK, Phase.OVER)
    return round_.dealer if shown else (FACE_DOWN,) * len(round_.dealer)


def spot_shows(round_: Round, number: int, viewer: int | None) -> tuple[Cards, ...]:
    """Return the cards of each of a spot's hands. While a person banks, others see only the twisted cards."""
    hands = round_.spots[number].hands
    if round_.over or not round_.human_dealer or viewer == number:
        return tuple(hand.cards for hand in hands)
    return tuple(map(_as_others_see, hands))


def claim_the_deal(round_: Round) -> list[int]:
    """Return the spots that won with a pontoon and did not split, from the banker's left."""
    return [
        number
        for number, spot in enumerate(round_.spots)
        if len(spot.hands) == 1 and spot.hands[0].outcome == Outcome.PONTOON
    ]


def _as_others_see(hand: Hand) -> Cards:
    """Return a hand's cards with all but the twisted cards face down."""
    hidden = untwisted(hand)
    return tuple(FACE_DOWN if index < hidden else card for index, card in enumerate(hand.cards))


def _go_on(round_: Round) -> Round:
    """Move the round through its phases until someone must decide, or the round is over."""
    if round_.phase is Phase.STAKES and not deciding(round_):
        round_ = replace(round_.dealt_a_card_each(), phase=Phase.PLAY)
        if is_ace_and_ten(round_.dealer):
            return _showdown(round_)
    if round_.phase is Phase.PLAY and not deciding(round_):
        hands = (hand for spot in round_.spots for hand in spot.hands)
        if all(hand.outcome or is_ace_and_ten(hand.cards) for hand in hands):  # No card could change a result.
            return _showdown(round_)
        round_ = replace(round_, phase=Phase.BANK)
    return _play_the_bank(round_) if round_.phase is Phase.BANK else round_


def _play_the_bank(round_: Round) -> Round:
    """Play the banker's hand to the showdown, unless a human banker has a decision to make."""
    while not ends_itself(round_.dealer):
        if round_.human_dealer:
            return round_
        if fallback(round_, BANKER) is Move.STICK:
            break
        round_ = round_.dealer_draws()
    return _showdown(round_)


def _showdown(round_: Round) -> Round:
    """Settle every remaining hand against the banker's cards, and end the round."""

    def settled(hand: Hand) -> Hand:
        return hand if hand.outcome else _settle(hand, _outcome(hand.cards, round_.dealer))

    spots = tuple(replace(spot, hands=tuple(map(settled, spot.hands))) for spot in round_.spots)
    return replace(round_, spots=spots, phase=Phase.OVER)


def _outcome(cards: Cards, banker: Cards) -> Outcome:
    """Return how a hand that is not bust fares against the banker's cards.

    Hands rank in the order in which they are tested here, and the banker wins every tie.
    """
    points = total(cards).points
    banker_points = total(banker).points
    if is_ace_and_ten(banker):
        return Outcome.DEALER_PONTOON
    if is_ace_and_ten(cards):
        return Outcome.PONTOON
    if len(banker) == 5 and banker_points <= 21:
        return Outcome.DEALER_TRICK
    if len(cards) == 5:
        return Outcome.TRICK
    if banker_points > 21:
        return Outcome.DEALER_BUST
    if points == banker_points:
        return Outcome.TIE_LOST
    return Outcome.HIGHER if points > banker_points else Outcome.LOWER


def _settle(hand: Hand, outcome: Outcome) -> Hand:
    return hand.settled(outcome, Halves(_PAYS[outcome] * hand.at_stake))
