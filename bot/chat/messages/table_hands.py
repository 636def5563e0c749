"""A table's cards and results, as lines of text."""

from collections.abc import Iterator

from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import Part, divider, gap, text
from bot.chat.kit.markdown import bold, dotted, heading, small, strong
from bot.chat.messages.league_lines import ranking
from bot.engine.amounts import plain, signed
from bot.engine.round.state import Manner, Phase
from bot.engine.table.view import HandView, SeatView, TableView
from bot.phrases import Phrase, Text, joined, phrase, wrapped
from bot.words import table as wording


def hands(view: TableView, faces: Faces) -> list[Part]:
    dealer, rules = view.dealer_hand or HandView(()), view.terms.rules
    title = small(dotted(rules.called, wording.progress(view), ranking(view)))
    shows = _large(view, faces(dealer.cards), wording.dealer_verdict(dealer, rules))
    seats = [part for seat in view.seats if seat.hands for part in (gap(), text(*_seat(view, seat, dealer, faces)))]
    return [text(title, _dealer(view), shows), divider(), *seats[1:]]


def _large(view: TableView, *parts: Text) -> Phrase:
    """Cards are set as headings, which is what enlarges an emoji. A full table gets the smaller one."""
    return heading(joined(" ", *parts), 2 if sum(bool(seat.hands) for seat in view.seats) <= 3 else 3)


def _dealer(view: TableView) -> Phrase:
    rules = view.terms.rules
    if view.dealer is None:
        return dotted(strong(wording.dealer_title(rules)), rules.points and wording.score(rules, view.bot_score))
    return dotted(_marked(view, view.dealer), wording.dealer_role(rules), wording.holdings(rules, view.dealer))


def _seat(view: TableView, seat: SeatView, dealer: HandView, faces: Faces) -> Iterator[Phrase]:
    over, several, rules = view.phase is Phase.OVER, len(seat.hands) > 1, view.terms.rules
    stake = sum(hand.stake + hand.raised for hand in seat.hands)
    yield dotted(_marked(view, seat), stake and not over and wording.stake(stake), wording.holdings(rules, seat))
    for hand in seat.hands:
        net = several and over and hand.net and wrapped("(", signed(hand.net), ")")
        yield _large(
            view, faces(hand.cards), wording.verdict(hand, dealer, rules), net, several and hand.in_play and "◀️"
        )
    yield small(dotted(*_remarks(view, seat)))


def _marked(view: TableView, seat: SeatView) -> Phrase:
    """A name, with whose turn it is or how the round went."""
    who = bold(seat.name)
    if view.phase is not Phase.OVER:
        return wrapped("▶️ ", who) if seat.asked else who
    if view.terms.rules.points:
        return joined(" ", "⭐", who, signed(seat.net)) if seat.net else who
    if seat.net > 0:
        return phrase("🟢 {name} won {amount}", name=who, amount=plain(seat.net))
    if seat.net < 0:
        return phrase("🔻 {name} lost {amount}", name=who, amount=plain(-seat.net))
    return phrase("⚪ {name} even", name=who)


def _remarks(view: TableView, seat: SeatView) -> Iterator[Phrase]:
    if raised := sum(hand.raised for hand in seat.hands):
        if wording.is_pontoon(view.terms.rules):
            yield phrase("bought for {amount}", amount=plain(raised))
        else:
            yield phrase("doubled for {amount}", amount=plain(raised))
    if seat.insurance_net > 0:
        yield phrase("insurance won {amount}", amount=plain(seat.insurance_net))
    elif seat.insurance_net < 0:
        yield phrase("insurance lost {amount}", amount=plain(-seat.insurance_net))
    elif seat.insurance:
        yield phrase("insured for {amount}", amount=plain(seat.insurance))
    if seat.played_for:
        yield phrase("out of time") if seat.played_for is Manner.TIMEOUT else phrase("played out")
    if not (seat.seated or view.terms.solo):
        yield phrase("no longer seated")
