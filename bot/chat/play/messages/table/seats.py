"""This module words what every look says of a round and its seats."""

from collections.abc import Iterator

from bot.chat.kit.markdown import bold, dotted, small, when
from bot.chat.play.messages.table import cup
from bot.chat.play.messages.table.league import ranking
from bot.chat.play.messages.table.lobby import house_rules
from bot.engine.amounts import added, negated, plain, signed
from bot.engine.round.state import Manner
from bot.engine.table.state import Stage
from bot.engine.table.view import SeatView, TableView
from bot.language.phrases import Phrase, Text, joined, phrase
from bot.league.news import ViewWithNews
from bot.words import table as wording


def caption(view: ViewWithNews, *more: Text | None) -> Phrase:
    """Write the small line that says how far a game has got, and when it ends. Only the first round names the rules."""
    if view.stage is Stage.OVER:  # The podium or the closing line says how long the game was.
        return joined("")
    if view.terms.is_final and view.stage is Stage.BETWEEN:  # The call to stake names the next hand instead.
        return joined("")
    rules = view.terms.rules
    named = dotted(rules.called, house_rules(rules)) if view.rounds <= 1 and not view.terms.cup else None
    return small(dotted(named, wording.progress(view), ranking(view), _end(view), cup.heat_ends(view), *more))


def _end(view: TableView) -> Phrase | None:
    """Say when a timed game ends, unless another line has more to say about its end."""
    more_to_say = view.in_last_round or view.rounds_past_time or (view.rounds_a_dealer and view.rounds == 1)
    return phrase("ends {when}", when=when(view.ends_at)) if view.ends_at and not more_to_say else None


def result(view: TableView, seat: SeatView, who: Text) -> Phrase:
    """Say what a player won or lost in the round. `who` is their name, as it is to be written."""
    if view.terms.rules.points:
        return joined(" ", who, seat.net and signed(seat.net))
    if seat.net > 0:
        return phrase("{name} won {amount}", name=who, amount=plain(seat.net))
    if seat.net < 0:
        return phrase("{name} lost {amount}", name=who, amount=plain(negated(seat.net)))
    return phrase("{name} even", name=who)


def result_with_sign(view: TableView, seat: SeatView) -> Phrase:
    """Say what a player won or lost in the round, after an emoji that shows the same at a glance."""
    return joined(" ", _sign(view, seat), result(view, seat, bold(seat.name)))


def _sign(view: TableView, seat: SeatView) -> str:
    """Choose the emoji for a player's result. The emojis differ in shape as well as colour."""
    if seat.net > 0 and wording.feat(seat.hands):
        return "✨"
    if view.terms.rules.points:
        return "⭐" if seat.net > 0 else ""
    if seat.net > 0:
        return "🟢"
    if seat.net < 0:
        return "🔻"
    return "⚪"


def remarks(view: TableView, seat: SeatView) -> Iterator[Phrase]:
    """Yield the small remarks on a seat: a raised stake, anything that the cards do not explain, and having left."""
    raised = added(*(hand.raised for hand in seat.hands))
    if raised:
        if wording.is_pontoon(view.terms.rules):
            yield phrase("bought for {amount}", amount=plain(raised))
        else:
            yield phrase("doubled for {amount}", amount=plain(raised))
    yield from surprises(seat)
    if not (seat.seated or view.own or seat.name in view.lost_seats):
        yield phrase("no longer seated")


def surprises(seat: SeatView) -> Iterator[Phrase]:
    """Yield what a seat's cards do not explain: its insurance, and any moves that the table made for the player."""
    if seat.insurance_net > 0:
        yield phrase("insurance won {amount}", amount=plain(seat.insurance_net))
    elif seat.insurance_net < 0:
        yield phrase("insurance lost {amount}", amount=plain(negated(seat.insurance_net)))
    elif seat.insurance:
        yield phrase("insured for {amount}", amount=plain(seat.insurance))
    if seat.played_for:
        yield phrase("out of time") if seat.played_for is Manner.TIMEOUT else phrase("played out")
