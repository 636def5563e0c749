"""The `felt` look: a picture, under the words that are needed to play before it has loaded.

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


def felt_message(view: ViewWithNews, controls: Part | None, remark: Text) -> Message:
    seating = plan(view)
    file = Attachment("table.png", partial(draw_table, view, seating), _CLOTH_BYTES + _SEAT_BYTES * len(seating.seats))
    table = picture(file, spoken.description(view))
    if view.dealer_hand and len(view.people) == 1 and not (standings.has_podium(view) or view.terms.is_final):
        below = text(*league_lines(view)) if view.stage is Stage.OVER else text(status.proof(view))
        context, hand = _alone(view, *view.people)
        above = text(small(remark) if remark else context, cup.score(view), hand, *cup.after_the_heat(view))
        return Message([above, table, controls, below], [file])
    words = small(remark), *(_round(view) if view.dealer_hand else [lobby.title(view)]), _seat_numbers(view, seating)
    if view.stage is not Stage.OVER:
        above = text(*words, *league_lines(view), *status.news(view), status.question(view))
        return Message([above, table, controls, text(status.proof(view))], [file])
    last_round = Message([text(*words), table], [file]) if view.dealer_hand else note(small(remark))
    end = _podium(view) if standings.has_podium(view) else Message([text(standings.last_line(view))])
    return Message(
        [*last_round.parts, *end.parts, text(*league_lines(view)), controls], [*last_round.files, *end.files]
    )


def _alone(view: ViewWithNews, seat: SeatView) -> tuple[Phrase, Phrase]:
    """Always two lines: the one thing that is most worth knowing, and then the hand."""
    if view.stage is Stage.OVER:
        return standings.last_line(view), _result(view, seat)
    if view.stage is Stage.ROUND:
        urgent = status.question(view) or status.coming(view)
        return urgent or next(league_lines(view), seats.caption(view)), _against_the_dealer(view)
    urgent = status.lost_seats(view) or status.last_call(view)
    return urgent or next(league_lines(view), seats.caption(view)), _result(view, seat)


def _result(view: TableView, seat: SeatView) -> Phrase:
    refill = [wording.holdings(view.terms.rules, seat)] if seat.just_refilled and not view.terms.rules.points else []
    verdict = _verdict(view, *seat.hands) if len(seat.hands) == 1 else None
    return dotted(seats.result_with_sign(view, seat), [*refill, *seats.surprises(seat), verdict][0])


def _podium(view: ViewWithNews) -> Message:
    title, *scores = standings.podium(view)
    if standings.dealer_wins(view):
        return Message([title, *scores])
    steps, file = podium_picture(view.standings, view.terms.rules)
    return Message([title, steps, *scores], [file])


def _round(view: ViewWithNews) -> Iterator[Phrase]:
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
    if absent := [name(seat.name) for seat in played if seat.played_for and seat.name not in view.lost_seats]:
        yield small(phrase("Played out for {names}", names=listed(absent, "standard")))
    if paid := [name(seat.name) for seat in played if seat.insurance_net > 0]:
        yield small(phrase("Insurance paid {names}", names=listed(paid, "standard")))


def _against_the_dealer(view: TableView) -> Phrase:
    """The total of each hand that is to be played, and what the dealer shows."""
    rules = view.terms.rules
    shows = wording.dealer_verdict(view.dealer_shows, rules)
    asked = [unbroken(not index and "▶️", bold(seat.name), _total(view, seat)) for index, seat in enumerate(view.asked)]
    who = wrapped("(", name(view.dealer.name), ")") if view.dealer else None
    worth_saying = not view.dealer.asked if view.dealer else bool(shows)
    return dotted(*asked, worth_saying and unbroken(wording.dealer_title(rules), who, shows))


def _total(view: TableView, seat: SeatView) -> Text | None:
    hand = next((hand for hand in seat.hands if hand.in_play), seat.hands[0] if seat.hands else None)
    if hand is None:
        return wording.dealer_verdict(view.dealer_shows, view.terms.rules)
    return cards.spoken(hand.cards) if hand.total and len(hand.cards) == 1 else _verdict(view, hand)


def _verdict(view: TableView, hand: HandView) -> Text:
    return wording.verdict(hand, view.dealer_shows, view.terms.rules)


def _seat_numbers(view: TableView, seating: Plan) -> Phrase:
    numbered = [seat for seat in view.people if seating.labels.get(seat.id, "").startswith("#")]
    return small(
        dotted(
            *(
                phrase("Seat {number} is {name}", number=seating.labels[seat.id], name=name(seat.name))
                for seat in numbered
            )
        )
    )
