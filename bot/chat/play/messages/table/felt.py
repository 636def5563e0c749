"""This module builds the `felt` look: a picture, under the words that are needed to play before it has loaded.

A channel grows upward, so whatever changes in length stands above the picture, and the buttons stay where they are.
"""

from collections.abc import Iterator
from functools import partial

from bot.chat.kit.layout import Attachment, Message, Part, note, picture, text
from bot.chat.kit.markdown import bold, dotted, name, small, unbroken
from bot.chat.pictures.felt.plan import Plan, plan
from bot.chat.pictures.felt.table import draw_table
from bot.chat.play.messages import standings
from bot.chat.play.messages.podium_picture import podium_picture
from bot.chat.play.messages.table import cup, final, lobby, seats, spoken, status
from bot.chat.play.messages.table.league import league_lines
from bot.engine.amounts import signed
from bot.engine.round.state import Phase
from bot.engine.table.state import Stage
from bot.engine.table.view import HandView, SeatView, TableView
from bot.language.phrases import Phrase, Text, listed, phrase, wrapped
from bot.league.news import ViewWithNews
from bot.words import cards
from bot.words import table as wording

_CLOTH_BYTES = 6500
_SEAT_BYTES = 2000
"""A table's picture is about as large as the cloth and this much for each seat."""


def felt_message(view: ViewWithNews, controls: Part | None, remark: Text) -> Message:
    """Build a table's message around its picture, with words above and the `controls` below."""
    seating = plan(view)
    size = _CLOTH_BYTES + _SEAT_BYTES * len(seating.seats)
    file = Attachment("table.png", partial(draw_table, view, seating), size)
    table = picture(file, spoken.description(view))

    if _is_a_lone_round(view):
        (seat,) = view.people
        first_line = small(remark) if remark else _most_worth_knowing(view)
        hand = _against_the_dealer(view) if view.stage is Stage.ROUND else _result(view, seat)
        above = text(first_line, cup.score(view), hand, *cup.after_the_heat(view))
        below = text(*league_lines(view)) if view.stage is Stage.OVER else text(status.proof(view))
        return Message([above, table, controls, below], [file])

    summary = list(_round(view)) if view.dealer_hand else [lobby.title(view)]
    words = [small(remark), *summary, _seat_numbers(view, seating)]
    if view.stage is Stage.OVER:
        last_round = Message([text(*words), table], [file]) if view.dealer_hand else note(small(remark))
        return _game_over(view, last_round, controls)
    above = text(*words, *league_lines(view), *status.news(view), status.question(view))
    return Message([above, table, controls, text(status.proof(view))], [file])


def _is_a_lone_round(view: TableView) -> bool:
    """Tell whether one person is alone with a round on show. Such a table says less, so that it keeps one height."""
    if not view.dealer_hand or len(view.people) != 1:
        return False
    return not (standings.has_podium(view) or view.terms.is_final)


def _game_over(view: ViewWithNews, last_round: Message, controls: Part | None) -> Message:
    """Follow a game's last round with its podium, or with one closing line if it has no podium."""
    end = _podium(view) if standings.has_podium(view) else Message([text(standings.last_line(view))])
    parts = [*last_round.parts, *end.parts, text(*league_lines(view)), controls]
    return Message(parts, [*last_round.files, *end.files])


def _most_worth_knowing(view: ViewWithNews) -> Phrase:
    """Choose a lone table's first line: anything urgent, or else news of the league, or else the caption."""
    if view.stage is Stage.OVER:
        return standings.last_line(view)
    if view.stage is Stage.ROUND:
        urgent = status.question(view) or status.coming(view)
    else:
        urgent = status.lost_seats(view) or status.last_call(view)
    return urgent or next(league_lines(view), seats.caption(view))


def _result(view: TableView, seat: SeatView) -> Phrase:
    """Say on one line what a player won or lost, with the one detail that matters most."""
    return dotted(seats.result_with_sign(view, seat), _main_detail(view, seat))


def _main_detail(view: TableView, seat: SeatView) -> Text | None:
    """Choose a fresh pile, or else anything that the cards do not explain, or else why an only hand won or lost."""
    if seat.just_refilled and not view.terms.rules.points:
        return wording.holdings(view.terms.rules, seat)
    surprise = next(seats.surprises(seat), None)
    if surprise:
        return surprise
    return _verdict(view, seat.hands[0]) if len(seat.hands) == 1 else None


def _podium(view: ViewWithNews) -> Message:
    """Build a podium, with its picture under its title. If the dealer has won, there is nobody to picture."""
    title, *scores = standings.podium(view)
    if standings.dealer_wins(view):
        return Message([title, *scores])
    steps, file = podium_picture(view.standings, view.terms.rules)
    return Message([title, steps, *scores], [file])


def _round(view: ViewWithNews) -> Iterator[Phrase]:
    """Yield the lines about the round on show: its caption, its totals or results, and any remarks on the players."""
    yield seats.caption(view, status.time_to_move(view))
    played = [seat for seat in view.people if seat.hands or seat is view.dealer]
    if view.phase is not Phase.OVER:
        yield _against_the_dealer(view)
    elif view.terms.is_final:  # The picture has this hand's results, and two rows of numbers would be confused.
        yield final.scores(view)
        return
    elif len(played) == 1:
        yield _result(view, *played)
        return
    else:
        nets = dotted(*(unbroken(bold(seat.name), signed(seat.net)) for seat in played))
        yield phrase("This round: {results}", results=nets)
    absent = [name(seat.name) for seat in played if seat.played_for and seat.name not in view.lost_seats]
    if absent:
        yield small(phrase("Played out for {names}", names=listed(absent, "standard")))
    paid = [name(seat.name) for seat in played if seat.insurance_net > 0]
    if paid:
        yield small(phrase("Insurance paid {names}", names=listed(paid, "standard")))


def _against_the_dealer(view: TableView) -> Phrase:
    """Give the total of each hand that is to be played, with an arrow at the first, and what the dealer shows."""
    totals = []
    for index, seat in enumerate(view.asked):
        arrow = "▶️" if index == 0 else None
        totals.append(unbroken(arrow, bold(seat.name), _total(view, seat)))
    return dotted(*totals, _dealer_shows(view))


def _dealer_shows(view: TableView) -> Phrase | None:
    """Say what the dealer shows. Return None if the bot shows nothing, or if it is a human dealer's own turn."""
    rules = view.terms.rules
    shows = wording.dealer_verdict(view.dealer_shows, rules)
    if view.dealer is None:
        return unbroken(wording.dealer_title(rules), shows) if shows else None
    if view.dealer.asked:
        return None
    return unbroken(wording.dealer_title(rules), wrapped("(", name(view.dealer.name), ")"), shows)


def _total(view: TableView, seat: SeatView) -> Text | None:
    """Give the worth of the hand that a seat is to play, or name its card if it has only one."""
    if not seat.hands:  # This is the seat of a human dealer.
        return wording.dealer_verdict(view.dealer_shows, view.terms.rules)
    hand = next((hand for hand in seat.hands if hand.in_play), seat.hands[0])
    if hand.total and len(hand.cards) == 1:
        return cards.spoken(hand.cards)
    return _verdict(view, hand)


def _verdict(view: TableView, hand: HandView) -> Text:
    """Say what a hand is worth or, once it is decided, why it won or lost."""
    return wording.verdict(hand, view.dealer_shows, view.terms.rules)


def _seat_numbers(view: TableView, seating: Plan) -> Phrase:
    """Name the players whom the picture labels only with a number."""
    keys = []
    for seat in view.people:
        label = seating.labels.get(seat.id, "")
        if label.startswith("#"):
            keys.append(phrase("Seat {number} is {name}", number=label, name=name(seat.name)))
    return small(dotted(*keys))
