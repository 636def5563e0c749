"""This module builds the `compact` look, which shows cards as emojis in lines of text."""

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
    """Lay out a round: its caption and the dealer's hand, then a divider, then each seat that has cards."""
    dealer = view.dealer_shows
    dealers_cards = _large(view, write(dealer.cards), wording.dealer_verdict(dealer, view.terms.rules))
    seats: list[Part] = []
    for seat in view.seats:
        if seat.hands:
            if seats:
                seats.append(gap())
            seats.append(text(*_seat(view, seat, dealer, write)))
    return [text(caption(view), _dealer(view), dealers_cards), divider(), *seats]


def colour(view: TableView) -> int:
    """Choose the colour of the table's box. For someone who played alone, the colour tells the result."""
    played = [seat for seat in view.seats if seat.hands]
    if view.phase is not Phase.OVER:
        return BLUE if played else GREY
    if any(wording.feat(seat.hands) for seat in played):
        return GOLD
    if len(played) > 1 or not played[0].net:
        return GREY
    return GREEN if played[0].net > 0 else RED


def _large(view: TableView, *parts: Text) -> Phrase:
    """Set a line of cards as a heading, which is what enlarges an emoji. Four hands or more get a smaller heading."""
    hand_count = sum(len(seat.hands) for seat in view.seats)
    level = 2 if hand_count <= 3 else 3
    return heading(joined(" ", *parts), level)


def _dealer(view: TableView) -> Phrase:
    """Write the line above the dealer's cards, which names the bot or the person who is dealing."""
    rules = view.terms.rules
    if view.dealer is None:
        return dotted(strong(wording.dealer_title(rules)), rules.points and wording.score(rules, view.bot_score))
    return dotted(_name_and_state(view, view.dealer), wording.dealer_role(rules), wording.holdings(rules, view.dealer))


def _seat(view: TableView, seat: SeatView, dealer: HandView, write: WriteCards) -> Iterator[Phrase]:
    """Yield a seat's lines: the player with their stake and pile, then each hand, then any remarks."""
    rules = view.terms.rules
    is_over = view.phase is Phase.OVER
    has_split = len(seat.hands) > 1
    at_stake = added(*(hand.at_stake for hand in seat.hands))
    stake = wording.stake(at_stake) if at_stake and not is_over else None
    yield dotted(_name_and_state(view, seat), stake, wording.holdings(rules, seat))
    for hand in seat.hands:
        net = wrapped("(", signed(hand.net), ")") if has_split and is_over and hand.net else ""
        pointer = "◀️" if has_split and hand.in_play else ""
        yield _large(view, write(hand.cards), wording.verdict(hand, dealer, rules), net, pointer)
    yield small(dotted(*remarks(view, seat)))


def _name_and_state(view: TableView, seat: SeatView) -> Phrase:
    """Write a player's name, with their result once the round is over, or with an arrow if it is their turn."""
    if view.phase is Phase.OVER:
        return result_with_sign(view, seat)
    return joined(" ", seat.asked and "▶️", bold(seat.name))
