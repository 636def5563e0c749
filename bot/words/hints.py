"""A hint in words that a beginner follows: the reason, then the rule of thumb, then the other moves."""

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
_AGAINST = {
    Move.DOUBLE: phrase("A double costs more and allows only one card."),
    Move.SPLIT: phrase("This pair does better as one hand."),
    Move.SURRENDER: phrase("Playing on loses less than half your stake, on average."),
}


class WordedHint(NamedTuple):
    best: Phrase
    situation: Phrase
    reason: Phrase
    thumb: Phrase
    """Empty for insurance and for the chase of a Charlie, which the chart does not cover."""
    others: list[tuple[Phrase, Phrase]]
    """Each of the other moves, with how it compares."""


def worded(hint: Hint, made: Move | None = None) -> WordedHint:
    """After a mistake, the reason begins with what was wrong with the move that was `made`."""
    position, advice, second = hint.position, hint.advice, hint.close_second
    best = advice.values[advice.best]
    return WordedHint(
        _label(position, advice.best),
        capitalised(situation_name(position.situation)),
        joined(
            " ",
            made and made is not advice.best and _AGAINST.get(made),
            _reason(hint),
            second and phrase("It is a close call: “{move}” is nearly as good.", move=LABELS[second]),
        ),
        _thumb_and_caveat(hint),
        [
            (_label(position, move), _cost(best - worth, points=position.rules.points))
            for move, worth in sorted(advice.values.items(), key=lambda entry: -entry[1])
            if move is not advice.best
        ],
    )


def _reason(hint: Hint) -> Phrase:
    figures, cards, best = hint.figures, hint.position.cards, hint.advice.best
    bust, strong, busts, beaten, _ = map(percent, figures)
    safe, blackjack = percent(1 - figures.bust), percent(figures.dealer_blackjack, 1)
    mine, weak_dealer = total(cards).points, figures.dealer_bust >= _WEAK_DEALER
    match best:
        case Move.HIT if _cards_to_a_charlie(hint) == 1:
            return phrase("A fifth card wins at once as a Charlie {chance} of the time.", chance=safe)
        case Move.DOUBLE if _cards_to_a_charlie(hint) == 1:
            return phrase("A fifth card wins as a Charlie {chance} of the time, so put more on it.", chance=safe)
        case Move.HIT if _cards_to_a_charlie(hint) == 2 and hint.exception:
            return phrase("Two more cards make a Charlie, and the next is safe {chance} of the time.", chance=safe)
        case Move.HIT if mine < 17 and figures.bust:
            return phrase(
                "Standing wins only if this dealer busts, {chance} of the time, so take the {risk} risk of busting.",
                chance=busts,
                risk=bust,
            )
        case Move.HIT if mine < 17:
            return phrase(
                "No card can bust you, and standing wins only if this dealer busts, {chance} of the time.", chance=busts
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
                chance=busts,
                risk=bust,
            )
        case Move.STAND:
            return phrase("Another card busts you {risk} of the time, so keep your {total}.", risk=bust, total=mine)
        case Move.DOUBLE if mine < 19 and figures.strong_card > figures.dealer_bust:
            return phrase(
                "One card makes 19 to 21 for you {chance} of the time, so put more on this hand.", chance=strong
            )
        case Move.DOUBLE:
            return phrase("This dealer busts {chance} of the time, so put more on this hand.", chance=busts)
        case Move.SPLIT if weak_dealer:
            return phrase("This dealer busts {chance} of the time, so play two hands against that.", chance=busts)
        case Move.SPLIT:
            return phrase(
                "Left as it is, this pair loses {chance} of the time, and two fresh hands do best.", chance=beaten
            )
        case Move.SURRENDER:
            return phrase(
                "A card busts you {risk} of the time and this dealer busts only {chance}, so save half your stake.",
                risk=bust,
                chance=busts,
            )
    return phrase(
        "The dealer has blackjack {chance} of the time, and insurance needs over a third to pay.", chance=blackjack
    )


def _cards_to_a_charlie(hint: Hint) -> int | None:
    return None if hint.position.rules.charlie_pays == "off" else 5 - len(hint.position.cards)


def _thumb_and_caveat(hint: Hint) -> Phrase:
    position, caveat = hint.position, None
    if hint.thumb is None or (hint.exception and _cards_to_a_charlie(hint) in (1, 2)):
        return joined("")
    first, second, *more = map(value, position.cards)
    if first == second < 10 and not (more or position.rules.points or Move.SPLIT in position.offers):
        caveat = phrase("You cannot split this pair.")
    if hint.exception:
        most = position.offers.get(Move.DOUBLE, Offer()).most
        short = hint.thumb.move is Move.DOUBLE and 0 < most < position.stake
        caveat = phrase("Your pile cannot pay for a full double.") if short else phrase("These cards are an exception.")
    return joined(" ", _thumb(hint.thumb), caveat)


def _thumb(thumb: Thumb) -> Phrase:
    move: Text = IN_A_SENTENCE[thumb.move]
    if thumb.otherwise:
        move = phrase("{move}, else {other}", move=move, other=IN_A_SENTENCE[thumb.otherwise])
    first, last = (ACE if up == 1 else up for up in (thumb.ups[0], thumb.ups[-1]))
    if len(thumb.ups) == 10:
        return phrase("Rule of thumb: with {hands}, always {move}.", hands=_hands(thumb), move=move)
    ups = _span(first, last)
    return phrase("Rule of thumb: with {hands} against {ups}, {move}.", hands=_hands(thumb), ups=ups, move=move)


def _hands(thumb: Thumb) -> Text:
    low, high = thumb.low, thumb.high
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
    return first if first == last else phrase("{first} to {last}", first=first, last=last)


def _label(position: Position, move: Move) -> Phrase:
    amount = position.offers[move].usual
    return (
        term("move", "Double for {amount}", amount=amount)
        if move is Move.DOUBLE and amount < position.stake
        else LABELS[move]
    )


def _cost(share: float, *, points: bool) -> Phrase:
    if not round(share, 2):
        return phrase("almost nothing")
    if points:
        return phrase("{share} of a point", share=percent(share))
    return phrase("{share} of your stake", share=percent(share))
