"""The `compact` look: cards as emojis, in lines of text."""

from collections.abc import Iterator

from bot.chat.kit.card_emojis import WriteCards
from bot.chat.kit.layout import BLUE, GOLD, GREEN, GREY, RED, Part, divider, gap, text
from bot.chat.kit.markdown import bold, dotted, heading, small, strong
from bot.chat.play.messages.table.seats import caption, remarks, result_with_sign
from bot.engine.amounts import added, signed
from bot.engine.round.state import Phase
from bot.engine.table.view import HandView, SeatView, TableView
from bot.language.phrases import Phrase, Text, joined, wrapped
from bot.league.news import ViewWithNews
from bot.words import table as wording


def hands(view: ViewWithNews, write: WriteCards) -> list[Part]:
    dealer, rules = view.dealer_shows, view.terms.rules
    shows = _large(view, write(dealer.cards), wording.dealer_verdict(dealer, rules))
    seats = [part for seat in view.seats if seat.hands for part in (gap(), text(*_seat(view, seat, dealer, write)))]
    return [text(caption(view), _dealer(view), shows), divider(), *seats[1:]]


def colour(view: TableView) -> int:
    """Of the box. For someone alone, it tells the result."""
    played = [seat for seat in view.seats if seat.hands]
    if view.phase is not Phase.OVER:
        return BLUE if played else GREY
    if any(wording.feat(seat.hands) for seat in played):
        return GOLD
    if len(played) > 1 or not played[0].net:
        return GREY
    return GREEN if played[0].net > 0 else RED


def _large(view: TableView, *parts: Text) -> Phrase:
    """Cards are set as headings, which is what enlarges an emoji. Many hands get the smaller one."""
    return heading(joined(" ", *parts), 2 if sum(len(seat.hands) for seat in view.seats) <= 3 else 3)


def _dealer(view: TableView) -> Phrase:
    rules = view.terms.rules
    if view.dealer is None:
        return dotted(strong(wording.dealer_title(rules)), rules.points and wording.score(rules, view.bot_score))
    return dotted(_name_and_state(view, view.dealer), wording.dealer_role(rules), wording.holdings(rules, view.dealer))


def _seat(view: TableView, seat: SeatView, dealer: HandView, write: WriteCards) -> Iterator[Phrase]:
    over, several, rules = view.phase is Phase.OVER, len(seat.hands) > 1, view.terms.rules
    stake = added(*(hand.at_stake for hand in seat.hands))
    yield dotted(
        _name_and_state(view, seat), stake and not over and wording.stake(stake), wording.holdings(rules, seat)
    )
    for hand in seat.hands:
        net = several and over and hand.net and wrapped("(", signed(hand.net), ")")
        yield _large(
            view, write(hand.cards), wording.verdict(hand, dealer, rules), net, several and hand.in_play and "◀️"
        )
    yield small(dotted(*remarks(view, seat)))


def _name_and_state(view: TableView, seat: SeatView) -> Phrase:
    """A name, with whose turn it is or how the round went."""
    return (
        result_with_sign(view, seat) if view.phase is Phase.OVER else joined(" ", seat.asked and "▶️", bold(seat.name))
    )
