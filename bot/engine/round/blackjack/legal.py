"""Who has a decision to make in blackjack, and what they may do."""

from bot.engine.amounts import WHOLE, counted
from bot.engine.cards import total, value
from bot.engine.round.state import Hand, Move, Offer, Phase, Round, Rulings, Spot
from bot.engine.rules import Rules

_ONE_CARD_EACH = "Split aces get one card each."


def deciding(round_: Round) -> tuple[int, ...]:
    if round_.phase is Phase.INSURANCE:
        return tuple(number for number, spot in enumerate(round_.spots) if spot.insurance is None)
    return tuple(number for number in range(len(round_.spots)) if hand_in_play(round_, number) is not None)


def hand_in_play(round_: Round, number: int) -> int | None:
    spot = round_.spots[number]
    for index, hand in enumerate(spot.hands):
        if hand.outcome or hand.stood or total(hand.cards).points == 21:
            continue
        if not _gets_one_card(round_.rules, spot, hand) or not _why_no_split(round_.rules, spot, hand):
            return index
    return None


def rulings(round_: Round, number: int) -> Rulings:
    rules, spot = round_.rules, round_.spots[number]
    hand = spot.hands[hand_in_play(round_, number) or 0]
    if round_.phase is Phase.INSURANCE:
        return {Move.INSURE: _why_too_dear(spot, hand.stake // 2, "insurance") or Offer(), Move.DECLINE: Offer()}
    if rules.points:
        return {Move.HIT: Offer(), Move.STAND: Offer()}
    return {
        Move.HIT: _ONE_CARD_EACH if _gets_one_card(rules, spot, hand) else Offer(),
        Move.STAND: Offer(),
        Move.DOUBLE: _double(rules, spot, hand),
        Move.SPLIT: _why_no_split(rules, spot, hand) or _why_too_dear(spot, hand.stake, "a split") or Offer(),
        Move.SURRENDER: _why_no_surrender(rules, spot, hand) or Offer(),
    }


def fallback(round_: Round, number: int) -> Move:
    return Move.DECLINE if round_.phase is Phase.INSURANCE else Move.STAND


def row(round_: Round) -> tuple[Move, ...]:
    rules = round_.rules
    if round_.phase is Phase.INSURANCE:
        return (Move.INSURE, Move.DECLINE)
    extras = {Move.DOUBLE: True, Move.SPLIT: rules.max_hands > 1, Move.SURRENDER: rules.surrender}
    return (Move.HIT, Move.STAND, *(move for move, exists in extras.items() if exists and not rules.points))


def _gets_one_card(rules: Rules, spot: Spot, hand: Hand) -> bool:
    return len(spot.hands) > 1 and value(hand.cards[0]) == 1 and not rules.hit_split_aces


def _double(rules: Rules, spot: Spot, hand: Hand) -> Offer | str:
    if _gets_one_card(rules, spot, hand):
        return _ONE_CARD_EACH
    if len(spot.hands) > 1 and not rules.double_after_split:
        return "These rules allow no double after a split."
    if len(hand.cards) > 2 and not rules.double_any_cards:
        return "These rules allow a double only on two cards."
    least = WHOLE if rules.double_for_less else hand.stake
    most = spot.affordable(hand.stake) // WHOLE
    return _why_too_dear(spot, least, "a double") or Offer(least // WHOLE, most, most)


def _why_no_split(rules: Rules, spot: Spot, hand: Hand) -> str | None:
    first, second, *more = hand.cards
    if more or value(first) != value(second):
        return "Only a pair can be split."
    if rules.split_by == "rank" and first[0] != second[0]:
        return "Under these rules a pair is two cards of the same rank."
    if len(spot.hands) >= rules.max_hands:
        return f"These rules allow {counted(rules.max_hands, 'hand')} at most."
    if len(spot.hands) > 1 and value(first) == 1 and not rules.resplit_aces:
        return "These rules allow aces to be split only once."
    return None


def _why_no_surrender(rules: Rules, spot: Spot, hand: Hand) -> str | None:
    if not rules.surrender:
        return "These rules have no surrender."
    if len(spot.hands) > 1 or len(hand.cards) > 2:
        return "A surrender must be your first move."
    return None


def _why_too_dear(spot: Spot, cost: int, what: str) -> str | None:
    return f"Your pile cannot pay for {what}." if spot.affordable(cost) < cost else None
