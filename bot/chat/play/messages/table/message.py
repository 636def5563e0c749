"""This module builds a table's whole message, in whichever look is wanted."""

from dataclasses import replace
from functools import partial

from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import GOLD, GREY, Message, Part, box, divider, text
from bot.chat.kit.markdown import small
from bot.chat.play.messages.standings import has_podium, last_line, podium
from bot.chat.play.messages.table import compact, cup, felt, final, spoken, status
from bot.chat.play.messages.table.buttons import button_rows
from bot.chat.play.messages.table.league import league_lines
from bot.chat.play.messages.table.lobby import people, title
from bot.engine.table.state import Stage
from bot.language.phrases import Phrase, Text
from bot.league.news import ViewWithNews
from bot.preferences import Look


def table_message(
    view: ViewWithNews,
    look: Look,
    emojis: CardEmojis,
    viewer: int | None = None,
    *,
    buttons: bool = True,
    remark: Text = "",
    guests: bool = False,
) -> Message:
    """Build a table's message, for one `viewer` or with none for the whole channel. A `remark` goes at the top.

    `guests` cannot type the commands, and so get more buttons. The felt falls back on the compact look if its picture
    cannot be sent.
    """
    controls = button_rows(view, viewer, look, guests=guests) if buttons else None

    awaits_its_first_hand = view.stage is Stage.BETWEEN and not view.dealer_hand
    if view.cup and view.own and awaits_its_first_hand:
        return cup.heat_opening(view, view.cup, controls, remark)

    def in_words(look: Look) -> Message:
        return Message([text(small(remark)), *_in_words(view, look, emojis, controls).parts])

    if look is not Look.FELT:
        return in_words(look)
    drawn = felt.felt_message(view, controls, remark)
    return replace(drawn, plainer=partial(in_words, Look.COMPACT), subject=view.version.table)


def _in_words(view: ViewWithNews, look: Look, emojis: CardEmojis, controls: Part | None) -> Message:
    """Build a table without a picture, in the compact look or the text look."""
    if view.stage is Stage.OVER:
        last_round = box(*_table(view, look, emojis), colour=GREY) if view.dealer_hand else None
        if not has_podium(view):
            end = text(last_line(view), _scores(view), *cup.after_the_heat(view), *league_lines(view))
            return Message([last_round, end, controls])
        return Message([last_round, box(*podium(view), text(*league_lines(view)), controls, colour=GOLD)])
    waiting_for = text(_scores(view), *league_lines(view), *status.news(view), status.whose_turn(view))
    parts = [*_table(view, look, emojis), divider(), waiting_for, controls, text(status.proof(view))]
    return Message([box(*parts, colour=compact.colour(view))])


def _scores(view: ViewWithNews) -> Phrase | None:
    """Give a cup's scores: everyone's between the hands of a final, or the entrant's own in a heat."""
    if view.terms.is_final:
        return final.scores(view) if view.rounds and view.stage is not Stage.ROUND else None
    return cup.score(view)


def _table(view: ViewWithNews, look: Look, emojis: CardEmojis) -> list[Part]:
    """Lay out the round on show or, before the first deal, the game's terms and who is seated."""
    if not view.dealer_hand:
        return [text(title(view)), divider(), text(people(view))]
    return spoken.hands(view) if look is Look.TEXT else compact.hands(view, emojis.writer(look))
