"""This module words a hint for a beginner: the reason, then the rule of thumb, then the other moves."""

from typing import NamedTuple

from bot.advisor.advice import Position
from bot.advisor.hints import Hint, Thumb
from bot.engine.cards import total, value
from bot.engine.round.move_names import IN_A_SENTENCE, LABELS
from bot.engine.round.state import Move, Offer
from bot.language.phrases import Phrase, Text, capitalised, joined, percent, phrase, term
from bot.words.cards import ACE
from bot.words.odds import situation_name

COMPARED = phrase("On average, the other moves cost you:")
_WEAK_DEALER = 1 / 3
"""A dealer who busts at least this often is weak."""
_AGAINST = {
    Move.DOUBLE: phrase("A double costs more and allows only one card."),
    Move.SPLIT: phrase("This pair does better as one hand."),
    Move.SURRENDER: phrase("Playing on loses less than half your stake, on average."),
}
"""These say what was wrong with a move that was made by mistake."""


class WordedHint(NamedTuple):
    best: Phrase
    situation: Phrase
    reason: Phrase
    thumb: Phrase
    """The rule of thumb is empty for insurance and for the chase of a Charlie, which the chart does not cover."""
    others: list[tuple[Phrase, Phrase]]
    """This lists the other moves from best to worst, each with what it costs."""


def worded(hint: Hint, made: Move | None = None) -> WordedHint:
    """Put a hint into words. After a mistake, the reason begins with what was wrong with the move that was `made`."""
    return WordedHint(
        best=_label(hint.position, hint.advice.best),
        situation=capitalised(situation_name(hint.position.situation)),
        reason=joined(" ", _objection(hint, made), _reason(hint), _close_call(hint)),
        thumb=_thumb_and_caveat(hint),
        others=_other_moves(hint),
    )


def _objection(hint: Hint, made: Move | None) -> Phrase | None:
    """Say what was wrong with a mistaken double, split or surrender. Return None for any other move."""
    if made is None or made is hint.advice.best:
        return None
    return _AGAINST.get(made)


def _close_call(hint: Hint) -> Phrase | None:
    """Name a move that is nearly as good as the best, or return None if there is none."""
    if second := hint.close_second:
        return phrase("It is a close call: “{move}” is nearly as good.", move=LABELS[second])
    return None


def _other_moves(hint: Hint) -> list[tuple[Phrase, Phrase]]:
    """Return the label and the cost of each move but the best, with the cheapest first."""
    values = hint.advice.values
    best = hint.advice.best
    return [
        (_label(hint.position, move), _cost(values[best] - values[move], points=hint.position.rules.points))
        for move in sorted(values, key=values.__getitem__, reverse=True)
        if move is not best
    ]


def _reason(hint: Hint) -> Phrase:
    """Say why the best move is best, in one sentence that quotes the chances that matter."""
    figures = hint.figures
    bust = percent(figures.bust)
    safe = percent(1 - figures.bust)
    strong = percent(figures.strong_card)
    dealer_bust = percent(figures.dealer_bust)
    beaten = percent(figures.beaten)
    blackjack = percent(figures.dealer_blackjack, 1)
    mine = total(hint.position.cards).points
    weak_dealer = figures.dealer_bust >= _WEAK_DEALER
    match hint.advice.best:
        case Move.HIT if _cards_to_a_charlie(hint) == 1:
            return phrase("A fifth card wins at once as a Charlie {chance} of the time.", chance=safe)
        case Move.DOUBLE if _cards_to_a_charlie(hint) == 1:
            return phrase("A fifth card wins as a Charlie {chance} of the time, so put more on it.", chance=safe)
        case Move.HIT if _cards_to_a_charlie(hint) == 2 and hint.exception:
            return phrase("Two more cards make a Charlie, and the next is safe {chance} of the time.", chance=safe)
        case Move.HIT if mine < 17 and figures.bust:
            return phrase(
                "Standing wins only if this dealer busts, {chance} of the time, so take the {risk} risk of busting.",
                chance=dealer_bust,
                risk=bust,
            )
        case Move.HIT if mine < 17:
            return phrase(
                "No card can bust you, and standing wins only if this dealer busts, {chance} of the time.",
                chance=dealer_bust,
            )
        case Move.HIT:
            return phrase("This dealer beats your total {chance} of the time, so try for better.", chance=beaten)
        case Move.STAND if not figures.bust:
            return phrase(
                "You are beaten {chance} of the time as you are, and you would do no better with another card.",
                chance=beaten,
            )
        case Move.STAND if mine < 17:
            return phrase(
                "This dealer busts {chance} of the time and a card busts you {risk}, so let the dealer take the risk.",
                chance=dealer_bust,
                risk=bust,
            )
        case Move.STAND:
            return phrase("Another card busts you {risk} of the time, so keep your {total}.", risk=bust, total=mine)
        case Move.DOUBLE if mine < 19 and figures.strong_card > figures.dealer_bust:
            return phrase(
                "One card makes 19 to 21 for you {chance} of the time, so put more on this hand.", chance=strong
            )
        case Move.DOUBLE:
            return phrase("This dealer busts {chance} of the time, so put more on this hand.", chance=dealer_bust)
        case Move.SPLIT if weak_dealer:
            return phrase("This dealer busts {chance} of the time, so play two hands against that.", chance=dealer_bust)
        case Move.SPLIT:
            return phrase(
                "Left as it is, this pair loses {chance} of the time, and two fresh hands do best.", chance=beaten
            )
        case Move.SURRENDER:
            return phrase(
                "A card busts you {risk} of the time and this dealer busts only {chance}, so save half your stake.",
                risk=bust,
                chance=dealer_bust,
            )
    return phrase(
        "The dealer has blackjack {chance} of the time, and insurance needs over a third to pay.", chance=blackjack
    )


def _cards_to_a_charlie(hint: Hint) -> int | None:
    """Count the cards that the hand lacks for a five-card Charlie, or return None if the rules have no Charlie."""
    return None if hint.position.rules.charlie_pays == "off" else 5 - len(hint.position.cards)


def _thumb_and_caveat(hint: Hint) -> Phrase:
    """Give the rule of thumb, with any reason why it does not fit this hand. The phrase is empty if no rule helps."""
    chases_a_charlie = hint.exception and _cards_to_a_charlie(hint) in (1, 2)
    if hint.thumb is None or chases_a_charlie:
        return joined("")
    return joined(" ", _thumb(hint.thumb), _caveat(hint, hint.thumb))


def _caveat(hint: Hint, thumb: Thumb) -> Phrase | None:
    """Say why a rule of thumb does not fit this hand, or return None if it does."""
    position = hint.position
    if hint.exception:
        largest_double = position.offers.get(Move.DOUBLE, Offer()).most
        if thumb.move is Move.DOUBLE and 0 < largest_double < position.stake:
            return phrase("Your pile cannot pay for a full double.")
        return phrase("These cards are an exception.")
    first, second, *more = map(value, position.cards)
    is_a_pair_below_tens = first == second < 10 and not more
    if is_a_pair_below_tens and not position.rules.points and Move.SPLIT not in position.offers:
        return phrase("You cannot split this pair.")
    return None


def _thumb(thumb: Thumb) -> Phrase:
    """Put a rule of thumb into a sentence."""
    move: Text = IN_A_SENTENCE[thumb.move]
    if thumb.otherwise:
        move = phrase("{move}, else {other}", move=move, other=IN_A_SENTENCE[thumb.otherwise])
    if len(thumb.ups) == 10:
        return phrase("Rule of thumb: with {hands}, always {move}.", hands=_hands(thumb), move=move)
    up_names: list[Text] = [ACE if up == 1 else up for up in thumb.ups]
    ups = _span(up_names[0], up_names[-1])
    return phrase("Rule of thumb: with {hands} against {ups}, {move}.", hands=_hands(thumb), ups=ups, move=move)


def _hands(thumb: Thumb) -> Text:
    """Name the hands that a rule of thumb covers, such as "two 8s", "soft 13 to 15" or "17 or more"."""
    low = thumb.low
    high = thumb.high
    if thumb.kind == "pair":
        return phrase("two aces") if low == 1 else phrase("two {card}s", card=low or 0)
    if low and high:
        totals = _span(low, high)
    elif low:
        totals = phrase("{total} or more", total=low)
    else:
        totals = phrase("{total} or less", total=high or 20)
    return term("hand", "soft {total}", total=totals) if thumb.kind == "soft" else totals


def _span(first: Text, last: Text) -> Text:
    """Name a range, such as "2 to 6", or its only member."""
    return first if first == last else phrase("{first} to {last}", first=first, last=last)


def _label(position: Position, move: Move) -> Phrase:
    """Return a move's label. A double for less than the stake names its amount."""
    amount = position.offers[move].usual
    if move is Move.DOUBLE and amount < position.stake:
        return term("move", "Double for {amount}", amount=amount)
    return LABELS[move]


def _cost(share: float, *, points: bool) -> Phrase:
    """Say how much of a stake a move gives away, or how much of a point in a game for points."""
    if not round(share, 2):
        return phrase("almost nothing")
    if points:
        return phrase("{share} of a point", share=percent(share))
    return phrase("{share} of your stake", share=percent(share))
