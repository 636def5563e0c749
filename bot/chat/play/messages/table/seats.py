"""What every look says of a round and its seats."""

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
    """The rules are named in the first round alone."""
    if view.stage is Stage.OVER:  # What follows says as much.
        return joined("")
    if view.terms.is_final and view.stage is Stage.BETWEEN:  # It names the hand that is being staked instead.
        return joined("")
    rules = view.terms.rules
    named = dotted(rules.called, house_rules(rules)) if view.rounds <= 1 and not view.terms.cup else None
    return small(dotted(named, wording.progress(view), ranking(view), _end(view), cup.heat_ends(view), *more))


def _end(view: TableView) -> Phrase | None:
    """Of a timed game, unless there is more to say of it."""
    more_to_say = view.in_last_round or view.rounds_past_time or (view.rounds_a_dealer and view.rounds == 1)
    return phrase("ends {when}", when=when(view.ends_at)) if view.ends_at and not more_to_say else None


def result(view: TableView, seat: SeatView, who: Text) -> Phrase:
    if view.terms.rules.points:
        return joined(" ", who, seat.net and signed(seat.net))
    if seat.net > 0:
        return phrase("{name} won {amount}", name=who, amount=plain(seat.net))
    if seat.net < 0:
        return phrase("{name} lost {amount}", name=who, amount=plain(negated(seat.net)))
    return phrase("{name} even", name=who)


def result_with_sign(view: TableView, seat: SeatView) -> Phrase:
    """The signs differ in shape as well as colour."""
    if seat.net > 0:
        sign = "✨" if wording.feat(seat.hands) else "⭐" if view.terms.rules.points else "🟢"
    else:
        sign = "" if view.terms.rules.points else "🔻" if seat.net else "⚪"
    return joined(" ", sign, result(view, seat, bold(seat.name)))


def remarks(view: TableView, seat: SeatView) -> Iterator[Phrase]:
    if raised := added(*(hand.raised for hand in seat.hands)):
        if wording.is_pontoon(view.terms.rules):
            yield phrase("bought for {amount}", amount=plain(raised))
        else:
            yield phrase("doubled for {amount}", amount=plain(raised))
    yield from surprises(seat)
    if not (seat.seated or view.own or seat.name in view.lost_seats):
        yield phrase("no longer seated")


def surprises(seat: SeatView) -> Iterator[Phrase]:
    """What the cards do not explain."""
    if seat.insurance_net > 0:
        yield phrase("insurance won {amount}", amount=plain(seat.insurance_net))
    elif seat.insurance_net < 0:
        yield phrase("insurance lost {amount}", amount=plain(negated(seat.insurance_net)))
    elif seat.insurance:
        yield phrase("insured for {amount}", amount=plain(seat.insurance))
    if seat.played_for:
        yield phrase("out of time") if seat.played_for is Manner.TIMEOUT else phrase("played out")
