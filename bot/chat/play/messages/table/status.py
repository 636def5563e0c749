"""What a table is waiting for, its news, and its fingerprint."""

from collections.abc import Iterator

from bot.chat.kit.markdown import bold, dotted, name, small, strong, unbroken, when
from bot.chat.play.messages.table import final
from bot.engine.round.state import Phase
from bot.engine.table.state import Stage
from bot.engine.table.view import TableView
from bot.language.phrases import Phrase, joined, listed, phrase, plural, term
from bot.league.news import ViewWithNews
from bot.words import table as wording


def news(view: ViewWithNews) -> Iterator[Phrase]:
    """All but what a round in play is asking."""
    if view.called_off:
        yield phrase("The bot went back to a backup, so the round in play was called off. It counts for nothing.")
    for seat in view.people:
        if seat.just_refilled and not view.terms.rules.points:
            yield phrase("{name} ran out of counters, and has a fresh pile.", name=bold(seat.name))
    if lost := lost_seats(view):
        yield lost
    yield from map(small, _game_length(view))
    if view.terms.is_final:
        yield from final.news(view)
    if view.stage is Stage.LOBBY:
        yield from _lobby(view)
    elif view.stage is Stage.BETWEEN:
        yield from _between(view)
    elif joining := coming(view):
        yield joining


def coming(view: TableView) -> Phrase | None:
    names = [name(seat.name) for seat in view.people if seat.next_stake is not None and not view.in_last_round]
    return small(phrase("In the next round: {names}", names=listed(names))) if names else None


def last_call(view: TableView) -> Phrase | None:
    return phrase("Dealing {when}", when=when(view.deadline)) if view.deadline else None


def lost_seats(view: TableView) -> Phrase | None:
    names = listed(map(bold, view.lost_seats))
    return phrase("Away, so no longer seated: {names}", names=names) if view.lost_seats and not view.own else None


def whose_turn(view: TableView) -> Phrase | None:
    """For a look in which whoever is asked may be far from the buttons."""
    if view.stage is not Stage.ROUND or len(view.seated) < 2:
        return question(view)
    who = listed(bold(seat.name) for seat in view.asked)
    if len(view.asked) > 2:
        who = strong(plural("{count} player", "{count} players", len(view.asked)))
    return joined("\n", question(view), dotted(phrase("{players} to play", players=who), time_to_move(view)))


def question(view: TableView) -> Phrase | None:
    if view.phase is Phase.INSURANCE:
        return phrase("Insure against a dealer blackjack?")
    if view.phase is Phase.STAKES:
        return (
            phrase("Look at **My cards**, then stake.")
            if view.hides_cards
            else phrase("What will you stake on that card?")
        )
    return None


def time_to_move(view: TableView) -> Phrase | None:
    """In words, since a phone does not tick Discord's countdowns, unless the wait goes on through others' moves."""
    if not (view.stage is Stage.ROUND and view.deadline and len(view.seated) > 1):
        return None
    if view.together or view.phase in (Phase.INSURANCE, Phase.STAKES):
        return phrase("time's up {when}", when=when(view.deadline))
    return plural("{count} second", "{count} seconds", view.wait_seconds)


def proof(view: TableView) -> Phrase | None:
    if view.terms.rules.points:
        return None
    if view.stage is Stage.ROUND:
        return small(term("proof", "Shuffle {fingerprint}", fingerprint=view.fingerprint))
    return small(term("proof", "Next shuffle {fingerprint}", fingerprint=view.fingerprint))


def _game_length(view: TableView) -> Iterator[Phrase]:
    if view.rounds_past_time:
        yield wording.rounds_past_time(view)
    elif view.ends_at and view.rounds_a_dealer and view.rounds == 1 and not view.in_last_round:
        yield phrase("Time is up {when}. Then play goes on until all have dealt equally.", when=when(view.ends_at))
    if uneven := wording.uneven_deals(view):
        yield uneven


def _lobby(view: TableView) -> Iterator[Phrase]:
    leader = view.seat(view.leader)
    yield joined(
        " ",
        phrase("Tap a stake to join.") if view.stakes_open else phrase("Tap **Play** to join."),
        phrase("{name} starts the game when all are in.", name=bold(leader.name)) if leader else None,
    )
    if len(view.seated) > 1:
        yield small(phrase("After a minute, anyone seated can."))


def _between(view: TableView) -> Iterator[Phrase]:
    if dealer := view.seat(view.next_dealer):
        yield wording.deals_next(view.terms.rules, bold(dealer.name))
    ready = [seat for seat in view.seated if seat is not dealer and seat.next_stake is not None]
    stakes = listed(unbroken(name(seat.name), seat.next_stake) for seat in ready)
    if view.terms.is_final and view.rounds:
        yield final.call_to_stake(view)
        yield small(dotted(last_call(view), phrase("In: {stakes}", stakes=stakes) if ready else None))
        return
    if dealing := last_call(view):
        yield dealing
    elif not view.dealer_hand:
        yield phrase("Tap a stake to begin.") if view.stakes_open else phrase("Tap **Play** to begin.")
    if view.dealer_hand and ready and not view.terms.rules.points:
        yield small(phrase("In: {stakes}", stakes=stakes))
