"""This module plays a blackjack round: the deal, the peek, each move, the dealer's draw and the payouts."""

from msgspec.structs import replace

from bot.engine.amounts import WHOLE, Halves, halves
from bot.engine.cards import FACE_DOWN, Cards, is_ace_and_ten, total, value
from bot.engine.round.blackjack.legal import deciding, hand_in_play
from bot.engine.round.state import Decision, Hand, Move, Outcome, Phase, Round, Spot
from bot.engine.rules import PAYOUTS, Rules

_WINS = {Outcome.BLACKJACK, Outcome.CHARLIE, Outcome.TWENTY_ONE, Outcome.HIGHER, Outcome.DEALER_BUST}


def deal(round_: Round) -> Round:
    """Deal two cards each. Then offer insurance if it is due, or else check for blackjacks."""
    round_ = round_.dealt_a_card_each().dealt_a_card_each()
    if round_.rules.insurance and value(round_.dealer[0]) == 1:
        return replace(round_, phase=Phase.INSURANCE)
    return _peek(round_)


def play(round_: Round, decision: Decision) -> Round:
    """Carry out a legal decision, and finish the round if nobody has another to make."""
    number = decision.spot
    spot = round_.spots[number]
    index = hand_in_play(round_, number)
    hand = spot.hands[index]
    match decision.move:
        case Move.INSURE | Move.DECLINE:
            insurance = hand.stake // 2 if decision.move is Move.INSURE else 0
            round_ = round_.with_spot(number, replace(spot, insurance=insurance))
            return round_ if deciding(round_) else _peek(round_)
        case Move.HIT:
            round_ = round_.hand_draws(number, index)
        case Move.DOUBLE:
            round_ = round_.hand_draws(number, index, raised=halves(decision.amount), stood=True)
        case Move.SPLIT:
            round_ = round_.hand_splits(number, index)
        case Move.SURRENDER:
            round_ = round_.with_hand(number, index, _settle(round_.rules, hand, Outcome.SURRENDERED))
        case _:
            round_ = round_.with_hand(number, index, replace(hand, stood=True))
    round_ = _settle_decided_hands(round_, number)
    return _finish_if_played(round_)


def dealer_shows(round_: Round, viewer: int | None) -> Cards:
    """Return the dealer's cards, with the hole card face down until the round is over."""
    return round_.dealer if round_.over else (round_.dealer[0], FACE_DOWN)


def spot_shows(round_: Round, number: int, viewer: int | None) -> tuple[Cards, ...]:
    """Return the cards of each of a spot's hands, which everyone may see."""
    return tuple(hand.cards for hand in round_.spots[number].hands)


def claim_the_deal(round_: Round) -> list[int]:
    """Return no spots, since no hand wins the deal in blackjack."""
    return []


def _peek(round_: Round) -> Round:
    """Look at the hole card, settle blackjacks and insurance, and begin the play."""
    rules = round_.rules
    dealer_has_blackjack = is_ace_and_ten(round_.dealer)

    def after_peek(spot: Spot) -> Spot:
        hand = spot.hands[0]
        if is_ace_and_ten(hand.cards):
            pushes = dealer_has_blackjack and not rules.blackjack_beats_blackjack
            hand = _settle(rules, hand, Outcome.PUSH if pushes else Outcome.BLACKJACK)
        elif dealer_has_blackjack:
            hand = _settle(rules, hand, Outcome.DEALER_BLACKJACK)
        insurance = spot.insurance or 0
        insurance_net = 2 * insurance if dealer_has_blackjack else -insurance
        return replace(spot, hands=(hand,), insurance_net=insurance_net)

    spots = tuple(map(after_peek, round_.spots))
    return _finish_if_played(replace(round_, spots=spots, phase=Phase.PLAY))


def _settle_decided_hands(round_: Round, number: int) -> Round:
    """Settle each of a spot's hands whose outcome does not depend on the dealer's cards."""
    for index, hand in enumerate(round_.spots[number].hands):
        if hand.outcome:
            continue
        if outcome := _decided_at_once(round_.rules, hand):
            round_ = round_.with_hand(number, index, _settle(round_.rules, hand, outcome))
    return round_


def _decided_at_once(rules: Rules, hand: Hand) -> Outcome | None:
    """Return the outcome of a hand that has won or lost whatever the dealer holds, and None for any other hand."""
    points = total(hand.cards).points
    if points > 21:
        return Outcome.BUST
    if len(hand.cards) == 5 and rules.charlie_pays != "off":
        return Outcome.CHARLIE
    if points == 21 and rules.twenty_one_wins:
        return Outcome.TWENTY_ONE
    return None


def _finish_if_played(round_: Round) -> Round:
    """Play the dealer's hand and settle the round, unless someone still has a decision to make."""
    if deciding(round_):
        return round_
    rules = round_.rules
    if any(not hand.outcome for spot in round_.spots for hand in spot.hands):
        while _dealer_must_draw(rules, round_.dealer):
            round_ = round_.dealer_draws()
    dealer_points = total(round_.dealer).points

    def settled(hand: Hand) -> Hand:
        return hand if hand.outcome else _settle(rules, hand, _outcome(hand, dealer_points))

    spots = tuple(replace(spot, hands=tuple(map(settled, spot.hands))) for spot in round_.spots)
    return replace(round_, spots=spots, phase=Phase.OVER)


def _dealer_must_draw(rules: Rules, cards: Cards) -> bool:
    points, soft = total(cards)
    return points < 17 or (points == 17 and soft and rules.dealer_hits_soft_17)


def _outcome(hand: Hand, dealer_points: int) -> Outcome:
    """Return how a hand that is not bust fares against the dealer's final total."""
    points = total(hand.cards).points
    if dealer_points > 21:
        return Outcome.DEALER_BUST
    if points == dealer_points:
        return Outcome.PUSH
    return Outcome.HIGHER if points > dealer_points else Outcome.LOWER


def _settle(rules: Rules, hand: Hand, outcome: Outcome) -> Hand:
    return hand.settled(outcome, Halves(_net(rules, hand, outcome)))


def _net(rules: Rules, hand: Hand, outcome: Outcome) -> int:
    """Return the halves that a hand wins with an outcome. A loss is negative."""
    if outcome is Outcome.PUSH:
        return 0
    sign = 1 if outcome in _WINS else -1
    if rules.points:
        return sign * WHOLE
    # A stake is an even number of halves, so no payout leaves a fraction.
    match outcome:
        case Outcome.BLACKJACK:
            return int(hand.stake * PAYOUTS[rules.blackjack_pays])
        case Outcome.CHARLIE:
            return int(hand.stake * PAYOUTS[rules.charlie_pays]) + sum(hand.raises)
        case Outcome.SURRENDERED:
            return -hand.stake // 2
        case _:
            return sign * hand.at_stake
