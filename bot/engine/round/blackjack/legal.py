"""This module says who has a decision to make in blackjack, and what they may do."""

from bot.engine.amounts import WHOLE, Halves, whole
from bot.engine.cards import total, value
from bot.engine.round.state import Hand, Move, Offer, Phase, Round, Ruling, Rulings, Spot, Veto
from bot.engine.rules import Rules
from bot.language.phrases import phrase, plural

_INSURANCE_MOVES = (Move.INSURE, Move.DECLINE)
_ONE_CARD_EACH = Veto(phrase("Split aces get one card each."))
_CANNOT_PAY_INSURANCE = Veto(phrase("Your pile cannot pay for insurance."))
_CANNOT_PAY_DOUBLE = Veto(phrase("Your pile cannot pay for a double."))
_CANNOT_PAY_SPLIT = Veto(phrase("Your pile cannot pay for a split."))


def deciding(round_: Round) -> tuple[int, ...]:
    """Return the numbers of the spots that have a decision to make, from the dealer's left."""
    if round_.phase is Phase.INSURANCE:
        return tuple(number for number, spot in enumerate(round_.spots) if spot.insurance is None)
    return tuple(number for number, spot in enumerate(round_.spots) if _open_hands(round_.rules, spot))


def hand_in_play(round_: Round, number: int) -> int:
    """Return the index of the hand that a spot's decision is about."""
    if round_.phase is Phase.INSURANCE:
        return 0  # Insurance is asked on the spot's only hand, even if that is a blackjack.
    return _open_hands(round_.rules, round_.spots[number])[0]


def rulings(round_: Round, number: int) -> Rulings:
    """Return an offer or a veto for each move that a deciding spot might make."""
    rules = round_.rules
    spot = round_.spots[number]
    hand = spot.hands[hand_in_play(round_, number)]
    if round_.phase is Phase.INSURANCE:
        return {
            Move.INSURE: Offer() if spot.can_pay(Halves(hand.stake // 2)) else _CANNOT_PAY_INSURANCE,
            Move.DECLINE: Offer(),
        }
    if rules.points:
        return {Move.HIT: Offer(), Move.STAND: Offer()}
    return {
        Move.HIT: _ONE_CARD_EACH if _gets_one_card(rules, spot, hand) else Offer(),
        Move.STAND: Offer(),
        Move.DOUBLE: _rule_on_double(rules, spot, hand),
        Move.SPLIT: _rule_on_split(rules, spot, hand),
        Move.SURRENDER: _why_no_surrender(rules, spot, hand) or Offer(),
    }


def fallback(round_: Round, number: int) -> Move:
    """Return the move for a player who makes no move: decline insurance, hit a hard 11 or less, or else stand."""
    if round_.phase is Phase.INSURANCE:
        return Move.DECLINE
    hand = round_.spots[number].hands[hand_in_play(round_, number)]
    points, soft = total(hand.cards)
    return Move.HIT if points < 12 and not soft else Move.STAND  # Such a hand cannot bust.


def moves(rules: Rules) -> tuple[Move, ...]:
    """Return every move that these rules have."""
    insurance_moves = _INSURANCE_MOVES if rules.insurance else ()
    return _hand_moves(rules) + insurance_moves


def row(round_: Round) -> tuple[Move, ...]:
    """Return every move that someone might have in this phase, whatever their cards."""
    return _INSURANCE_MOVES if round_.phase is Phase.INSURANCE else _hand_moves(round_.rules)


def _hand_moves(rules: Rules) -> tuple[Move, ...]:
    """Return the moves with which a hand can be played under these rules."""
    if rules.points:
        return (Move.HIT, Move.STAND)
    found = [Move.HIT, Move.STAND, Move.DOUBLE]
    if rules.max_hands > 1:
        found.append(Move.SPLIT)
    if rules.surrender:
        found.append(Move.SURRENDER)
    return tuple(found)


def _open_hands(rules: Rules, spot: Spot) -> list[int]:
    """Return the indexes of a spot's hands that still need a decision."""
    return [index for index, hand in enumerate(spot.hands) if _is_open(rules, spot, hand)]


def _is_open(rules: Rules, spot: Spot, hand: Hand) -> bool:
    if hand.outcome or hand.stood or total(hand.cards).points == 21:
        return False
    if _gets_one_card(rules, spot, hand):
        return _why_no_split(rules, spot, hand) is None  # The only choice left is whether to split again.
    return True


def _gets_one_card(rules: Rules, spot: Spot, hand: Hand) -> bool:
    """Tell whether a hand is a split ace that may not draw again."""
    return len(spot.hands) > 1 and value(hand.cards[0]) == 1 and not rules.hit_split_aces


def _rule_on_double(rules: Rules, spot: Spot, hand: Hand) -> Ruling:
    if _gets_one_card(rules, spot, hand):
        return _ONE_CARD_EACH
    if len(spot.hands) > 1 and not rules.double_after_split:
        return Veto(phrase("These rules allow no double after a split."))
    if len(hand.cards) > 2 and not rules.double_any_cards:
        return Veto(phrase("These rules allow a double only on two cards."))
    least = WHOLE if rules.double_for_less else hand.stake
    most = whole(spot.affordable(hand.stake))
    return Offer(whole(least), most, most) if spot.can_pay(least) else _CANNOT_PAY_DOUBLE


def _rule_on_split(rules: Rules, spot: Spot, hand: Hand) -> Ruling:
    if veto := _why_no_split(rules, spot, hand):
        return veto
    return Offer() if spot.can_pay(hand.stake) else _CANNOT_PAY_SPLIT


def _why_no_split(rules: Rules, spot: Spot, hand: Hand) -> Veto | None:
    """Return the rule that forbids splitting a hand, if any does. The pile is not considered."""
    first, second, *more = hand.cards
    if more or value(first) != value(second):
        return Veto(phrase("Only a pair can be split."))
    if rules.split_by == "rank" and first[0] != second[0]:
        return Veto(phrase("Under these rules a pair is two cards of the same rank."))
    if len(spot.hands) >= rules.max_hands:
        return Veto(
            plural(
                "These rules allow {count} hand at most.", "These rules allow {count} hands at most.", rules.max_hands
            )
        )
    if len(spot.hands) > 1 and value(first) == 1 and not rules.resplit_aces:
        return Veto(phrase("These rules allow aces to be split only once."))
    return None


def _why_no_surrender(rules: Rules, spot: Spot, hand: Hand) -> Veto | None:
    if not rules.surrender:
        return Veto(phrase("These rules have no surrender."))
    if len(spot.hands) > 1 or len(hand.cards) > 2:
        return Veto(phrase("A surrender must be your first move."))
    return None
