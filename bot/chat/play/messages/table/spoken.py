"""The `text` look: a round in words that a screen reader speaks well. They are also the felt's alt text."""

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

_Name = Callable[[str], Text]


def hands(view: ViewWithNews) -> list[Part]:
    seats = [part for seat in view.seats if seat.hands for part in (gap(), text(*_seat(view, seat, bold)))]
    return [text(caption(view), *_dealer(view, bold)), *seats]


def description(view: TableView) -> Phrase:
    """Without markup. Whoever is to play comes first, since a long one is cut short."""
    if not view.dealer_hand:
        seated = [_sentence(plain(seat.name), readiness(seat)) for seat in view.seats]
        return joined(" ", *seated) if seated else phrase("Nobody is seated.")
    seats = sorted((seat for seat in view.seats if seat.hands), key=lambda seat: not seat.asked)
    return joined(" ", *_dealer(view, plain), *(line for seat in seats for line in _seat(view, seat, plain)))


def plain(name: str) -> Text:
    return name or phrase("Someone")


def _dealer(view: TableView, name: _Name) -> Iterator[Phrase]:
    rules, hand = view.terms.rules, view.dealer_shows
    if person := view.dealer:
        yield _sentence(_who(view, person, name), wording.dealer_role(rules), wording.holdings(rules, person))
    else:
        yield _sentence(wording.dealer_title(rules), rules.points and wording.score(rules, view.bot_score))
    yield _cards(hand)
    yield _worth(hand.total and wording.dealer_verdict(hand, rules))


def _seat(view: TableView, seat: SeatView, name: _Name) -> Iterator[Phrase]:
    rules, over, several = view.terms.rules, view.phase is Phase.OVER, len(seat.hands) > 1
    stake = None if over else added(*(hand.at_stake for hand in seat.hands))
    yield _sentence(
        _who(view, seat, name), stake and wording.stake(stake), wording.holdings(rules, seat), *remarks(view, seat)
    )
    for number, hand in enumerate(seat.hands, 1):
        verdict = wording.verdict(hand, view.dealer_shows, rules)
        which = (
            phrase("Hand {number}, in play.", number=number)
            if hand.in_play
            else phrase("Hand {number}.", number=number)
        )
        yield joined(" ", several and which, _cards(hand))
        yield _worth(verdict, several and over and hand.net and signed(hand.net))


def _who(view: TableView, seat: SeatView, name: _Name) -> Text:
    if view.phase is Phase.OVER:
        return result(view, seat, name(seat.name))
    return joined(", ", name(seat.name), seat.asked and term("a player", "to play"))


def _cards(hand: HandView) -> Phrase:
    return _sentence(capitalised(spoken(hand.cards)))


def _worth(verdict: Text | None, net: Text | None = None) -> Phrase:
    """A bare number would run on from the cards."""
    verdict = phrase("Total {total}", total=verdict) if isinstance(verdict, int) and verdict else verdict
    return capitalised(_sentence(verdict, net))


def _sentence(*clauses: Text | None) -> Phrase:
    return wrapped("", joined(", ", *clauses), ".")
