"""The course of a blackjack round: the deal, the peek, each move, the dealer's draw and the payouts."""

from msgspec.structs import replace

from bot.engine.amounts import WHOLE, Halves, halves
from bot.engine.cards import FACE_DOWN, Cards, is_ace_and_ten, total, value
from bot.engine.round.blackjack.legal import deciding, hand_in_play
from bot.engine.round.state import Decision, Hand, Move, Outcome, Phase, Round, Spot
from bot.engine.rules import PAYOUTS, Rules

_WINS = {Outcome.BLACKJACK, Outcome.CHARLIE, Outcome.TWENTY_ONE, Outcome.HIGHER, Outcome.DEALER_BUST}


def deal(round_: Round) -> Round:
    round_ = round_.dealt_a_card_each().dealt_a_card_each()
    if round_.rules.insurance and value(round_.dealer[0]) == 1:
        return replace(round_, phase=Phase.INSURANCE)
    return _peek(round_)


def play(round_: Round, decision: Decision) -> Round:
    number, spot = decision.spot, round_.spots[decision.spot]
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
    for index, hand in enumerate(round_.spots[number].hands):
        if outcome := not hand.outcome and _decided_at_once(round_.rules, hand):
            round_ = round_.with_hand(number, index, _settle(round_.rules, hand, outcome))
    return _finish_if_played(round_)


def dealer_shows(round_: Round, viewer: int | None) -> Cards:
    return round_.dealer if round_.over else (round_.dealer[0], FACE_DOWN)


def spot_shows(round_: Round, number: int, viewer: int | None) -> tuple[Cards, ...]:
    return tuple(hand.cards for hand in round_.spots[number].hands)


def claim_the_deal(round_: Round) -> list[int]:
    return []


def _peek(round_: Round) -> Round:
    rules, dealer_has_it = round_.rules, is_ace_and_ten(round_.dealer)

    def after_peek(spot: Spot) -> Spot:
        hand = spot.hands[0]
        if is_ace_and_ten(hand.cards):
            pushes = dealer_has_it and not rules.blackjack_beats_blackjack
            hand = _settle(rules, hand, Outcome.PUSH if pushes else Outcome.BLACKJACK)
        elif dealer_has_it:
            hand = _settle(rules, hand, Outcome.DEALER_BLACKJACK)
        return replace(spot, hands=(hand,), insurance_net=(spot.insurance or 0) * (2 if dealer_has_it else -1))

    return _finish_if_played(replace(round_, spots=tuple(map(after_peek, round_.spots)), phase=Phase.PLAY))


def _decided_at_once(rules: Rules, hand: Hand) -> Outcome | None:
    points = total(hand.cards).points
    if points > 21:
        return Outcome.BUST
    if len(hand.cards) == 5 and rules.charlie_pays != "off":
        return Outcome.CHARLIE
    if points == 21 and rules.twenty_one_wins:
        return Outcome.TWENTY_ONE
    return None


def _finish_if_played(round_: Round) -> Round:
    if deciding(round_):
        return round_
    rules = round_.rules
    if any(not hand.outcome for spot in round_.spots for hand in spot.hands):
        while _dealer_must_draw(rules, round_.dealer):
            round_ = round_.dealer_draws()
    dealer = total(round_.dealer).points
    spots = tuple(
        replace(spot, hands=tuple(hand if hand.outcome else _compare(rules, hand, dealer) for hand in spot.hands))
        for spot in round_.spots
    )
    return replace(round_, spots=spots, phase=Phase.OVER)


def _dealer_must_draw(rules: Rules, cards: Cards) -> bool:
    points, soft = total(cards)
    return points < 17 or (points == 17 and soft and rules.dealer_hits_soft_17)


def _compare(rules: Rules, hand: Hand, dealer: int) -> Hand:
    points = total(hand.cards).points
    if dealer > 21:
        return _settle(rules, hand, Outcome.DEALER_BUST)
    if points == dealer:
        return _settle(rules, hand, Outcome.PUSH)
    return _settle(rules, hand, Outcome.HIGHER if points > dealer else Outcome.LOWER)


def _settle(rules: Rules, hand: Hand, outcome: Outcome) -> Hand:
    sign = 0 if outcome is Outcome.PUSH else 1 if outcome in _WINS else -1
    if rules.points:
        return hand.settled(outcome, Halves(sign * WHOLE))
    # A stake is an even number of halves, so none of these leaves a fraction.
    match outcome:
        case Outcome.BLACKJACK:
            return hand.settled(outcome, Halves(int(hand.stake * PAYOUTS[rules.blackjack_pays])))
        case Outcome.CHARLIE:
            return hand.settled(outcome, Halves(int(hand.stake * PAYOUTS[rules.charlie_pays]) + sum(hand.raises)))
        case Outcome.SURRENDERED:
            return hand.settled(outcome, Halves(-hand.stake // 2))
        case _:
            return hand.settled(outcome, Halves(sign * hand.at_stake))
