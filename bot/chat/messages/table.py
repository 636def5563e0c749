"""The table, as one message."""

from dataclasses import astuple

from bot.chat.kit.faces import Faces
from bot.chat.kit.layout import GOLD, GREEN, GREY, Message, Part, box, divider, text
from bot.chat.kit.markdown import bold, dotted, heading, small
from bot.chat.messages import table_buttons, table_status
from bot.chat.messages.league_lines import league_lines, ranking
from bot.chat.messages.standings import last_line, podium
from bot.chat.messages.table_hands import hands
from bot.engine.amounts import WHOLE
from bot.engine.table.state import Stage
from bot.engine.table.view import SeatView, TableView
from bot.phrases import Phrase, phrase, plural, term
from bot.words import table as wording


def table_message(view: TableView, faces: Faces, viewer: int | None = None, *, buttons: bool = True) -> Message:
    controls = table_buttons.buttons(view, viewer) if buttons else None
    if view.stage is Stage.OVER:
        last_round = box(*hands(view, faces), colour=GREY) if view.dealer_hand else None
        if len(view.standings) < 2:
            return Message([last_round, text(last_line(view), *league_lines(view)), controls])
        return Message([last_round, box(*podium(view), text(*league_lines(view)), controls, colour=GOLD)])
    felt = hands(view, faces) if view.dealer_hand else _before_the_deal(view)
    status, footnotes = (
        text(*league_lines(view), *table_status.status(view)),
        text(*map(small, table_status.footnotes(view))),
    )
    colour = GREEN if view.stage is Stage.ROUND else GREY
    return Message([box(*felt, divider(), status, controls, footnotes, colour=colour)])


def _before_the_deal(view: TableView) -> list[Part]:
    terms, (pile, least, most) = view.terms, astuple(view.terms.limits)
    stakes = phrase("Stakes {least} to {most} · pile {pile}", least=least, most=most, pile=pile)
    game = dotted(
        terms.rounds and wording.rounds(terms.rounds),
        terms.minutes and plural("{count} minute", "{count} minutes", terms.minutes),
        terms.rotate
        and (phrase("a player is banker") if wording.is_pontoon(terms.rules) else phrase("a player is dealer")),
        terms.together and phrase("all play at once"),
        ranking(view),
    )
    people = [dotted(bold(seat.name), _readiness(seat)) for seat in view.seats]
    return [
        text(heading(terms.rules.called), not terms.rules.points and stakes, small(game)),
        divider(),
        text(*people or [phrase("Nobody is seated.")]),
    ]


def _readiness(seat: SeatView) -> Phrase:
    if seat.next_stake:
        return wording.stake(seat.next_stake * WHOLE)
    return term("a player", "seated") if seat.next_stake is None else term("a player", "ready")
