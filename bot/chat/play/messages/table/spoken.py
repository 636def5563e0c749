"""This module builds the `text` look, in words that a screen reader speaks well. They are also the felt's alt text."""

from collections.abc import Callable, Iterator

from bot.chat.kit.layout import Part, gap, text
from bot.chat.kit.markdown import bold
from bot.chat.play.messages.table.lobby import readiness
from bot.chat.play.messages.table.seats import caption, remarks, result
from bot.engine.amounts import added, signed
from bot.engine.round.state import Phase
from bot.engine.table.view import HandView, SeatView, TableView
from bot.language.phrases import Phrase, Text, capitalised, joined, phrase, term, wrapped
from bot.league.news import ViewWithNews
from bot.words import table as wording
from bot.words.cards import spoken

_WriteName = Callable[[str], Text]
"""This writes a player's name, with markup or without."""


def hands(view: ViewWithNews) -> list[Part]:
    """Lay out a round in sentences: its caption and the dealer's hand, and then each seat that has cards."""
    parts = [text(caption(view), *_dealer(view, bold))]
    for seat in view.seats:
        if seat.hands:
            parts += [gap(), text(*_seat(view, seat, bold))]
    return parts


def description(view: TableView) -> Phrase:
    """Describe a table without markup, as the alt text of its picture.

    The seats that are to play come before the other seats, since a long description is cut short.
    """
    if not view.dealer_hand:
        seated = [_sentence(_unmarked(seat.name), readiness(seat)) for seat in view.seats]
        return joined(" ", *seated) if seated else phrase("Nobody is seated.")
    sentences = list(_dealer(view, _unmarked))
    for seat in sorted(view.seats, key=lambda seat: not seat.asked):
        if seat.hands:
            sentences += _seat(view, seat, _unmarked)
    return joined(" ", *sentences)


def _unmarked(name: str) -> Text:
    return name or phrase("Someone")


def _dealer(view: TableView, write_name: _WriteName) -> Iterator[Phrase]:
    """Yield the sentences about the dealer: who is dealing, their cards, and what those are worth."""
    rules = view.terms.rules
    hand = view.dealer_shows
    if view.dealer:
        who = _who(view, view.dealer, write_name)
        yield _sentence(who, wording.dealer_role(rules), wording.holdings(rules, view.dealer))
    else:
        yield _sentence(wording.dealer_title(rules), rules.points and wording.score(rules, view.bot_score))
    yield _cards(hand)
    yield _worth(hand.total and wording.dealer_verdict(hand, rules))


def _seat(view: TableView, seat: SeatView, write_name: _WriteName) -> Iterator[Phrase]:
    """Yield the sentences about a seat: the player with their stake and pile, then each hand's cards and worth."""
    rules = view.terms.rules
    is_over = view.phase is Phase.OVER
    has_split = len(seat.hands) > 1
    at_stake = added(*(hand.at_stake for hand in seat.hands))
    stake = wording.stake(at_stake) if at_stake and not is_over else None
    yield _sentence(_who(view, seat, write_name), stake, wording.holdings(rules, seat), *remarks(view, seat))
    for number, hand in enumerate(seat.hands, 1):
        label = _hand_label(hand, number) if has_split else None
        net = signed(hand.net) if has_split and is_over and hand.net else None
        yield joined(" ", label, _cards(hand))
        yield _worth(wording.verdict(hand, view.dealer_shows, rules), net)


def _hand_label(hand: HandView, number: int) -> Phrase:
    if hand.in_play:
        return phrase("Hand {number}, in play.", number=number)
    return phrase("Hand {number}.", number=number)


def _who(view: TableView, seat: SeatView, write_name: _WriteName) -> Text:
    """Name a player, with their result once the round is over, or with "to play" if it is their turn."""
    if view.phase is Phase.OVER:
        return result(view, seat, write_name(seat.name))
    return joined(", ", write_name(seat.name), seat.asked and term("a player", "to play"))


def _cards(hand: HandView) -> Phrase:
    return _sentence(capitalised(spoken(hand.cards)))


def _worth(verdict: Text | None, net: Text | None = None) -> Phrase:
    """Make a sentence of a hand's verdict. A bare number is called a total, or it would run on from the cards."""
    if verdict and isinstance(verdict, int):
        verdict = phrase("Total {total}", total=verdict)
    return capitalised(_sentence(verdict, net))


def _sentence(*clauses: Text | None) -> Phrase:
    return wrapped("", joined(", ", *clauses), ".")
