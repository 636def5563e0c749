"""Who has a decision to make in blackjack, and what they may do."""

from bot.engine.amounts import WHOLE, Halves, whole
from bot.engine.cards import total, value
from bot.engine.round.state import Hand, Move, Offer, Phase, Round, Ruling, Rulings, Spot, Veto
from bot.engine.rules import Rules
from bot.language.phrases import phrase, plural

_ON_AN_ACE = (Move.INSURE, Move.DECLINE)
_ONE_CARD_EACH = Veto(phrase("Split aces get one card each."))
_DEAR_INSURANCE = Veto(phrase("Your pile cannot pay for insurance."))
_DEAR_DOUBLE = Veto(phrase("Your pile cannot pay for a double."))
_DEAR_SPLIT = Veto(phrase("Your pile cannot pay for a split."))


def deciding(round_: Round) -> tuple[int, ...]:
    if round_.phase is Phase.INSURANCE:
        return tuple(number for number, spot in enumerate(round_.spots) if spot.insurance is None)
    return tuple(number for number, spot in enumerate(round_.spots) if _open_hands(round_.rules, spot))


def hand_in_play(round_: Round, number: int) -> int:
    """Insurance is asked on the one hand, even if that is a blackjack."""
    return 0 if round_.phase is Phase.INSURANCE else _open_hands(round_.rules, round_.spots[number])[0]


def rulings(round_: Round, number: int) -> Rulings:
    rules, spot = round_.rules, round_.spots[number]
    hand = spot.hands[hand_in_play(round_, number)]
    if round_.phase is Phase.INSURANCE:
        return {
            Move.INSURE: Offer() if spot.can_pay(Halves(hand.stake // 2)) else _DEAR_INSURANCE,
            Move.DECLINE: Offer(),
        }
    if rules.points:
        return {Move.HIT: Offer(), Move.STAND: Offer()}
    return {
        Move.HIT: _ONE_CARD_EACH if _gets_one_card(rules, spot, hand) else Offer(),
        Move.STAND: Offer(),
        Move.DOUBLE: _double(rules, spot, hand),
        Move.SPLIT: _why_no_split(rules, spot, hand) or (Offer() if spot.can_pay(hand.stake) else _DEAR_SPLIT),
        Move.SURRENDER: _why_no_surrender(rules, spot, hand) or Offer(),
    }


def fallback(round_: Round, number: int) -> Move:
    if round_.phase is Phase.INSURANCE:
        return Move.DECLINE
    points, soft = total(round_.spots[number].hands[hand_in_play(round_, number)].cards)
    return Move.HIT if points < 12 and not soft else Move.STAND  # It cannot bust.


def moves(rules: Rules) -> tuple[Move, ...]:
    return (*_on_a_hand(rules), *(_ON_AN_ACE if rules.insurance else ()))


def row(round_: Round) -> tuple[Move, ...]:
    return _ON_AN_ACE if round_.phase is Phase.INSURANCE else _on_a_hand(round_.rules)


def _on_a_hand(rules: Rules) -> tuple[Move, ...]:
    extras = {Move.DOUBLE: True, Move.SPLIT: rules.max_hands > 1, Move.SURRENDER: rules.surrender}
    return (Move.HIT, Move.STAND, *(move for move, exists in extras.items() if exists and not rules.points))


def _open_hands(rules: Rules, spot: Spot) -> list[int]:
    return [
        index
        for index, hand in enumerate(spot.hands)
        if not (hand.outcome or hand.stood or total(hand.cards).points == 21)
        and not (_gets_one_card(rules, spot, hand) and _why_no_split(rules, spot, hand))
    ]


def _gets_one_card(rules: Rules, spot: Spot, hand: Hand) -> bool:
    return len(spot.hands) > 1 and value(hand.cards[0]) == 1 and not rules.hit_split_aces


def _double(rules: Rules, spot: Spot, hand: Hand) -> Ruling:
    if _gets_one_card(rules, spot, hand):
        return _ONE_CARD_EACH
    if len(spot.hands) > 1 and not rules.double_after_split:
        return Veto(phrase("These rules allow no double after a split."))
    if len(hand.cards) > 2 and not rules.double_any_cards:
        return Veto(phrase("These rules allow a double only on two cards."))
    least = WHOLE if rules.double_for_less else hand.stake
    most = whole(spot.affordable(hand.stake))
    return Offer(whole(least), most, most) if spot.can_pay(least) else _DEAR_DOUBLE


def _why_no_split(rules: Rules, spot: Spot, hand: Hand) -> Veto | None:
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
