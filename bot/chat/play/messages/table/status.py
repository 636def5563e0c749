"""This module words what a table is waiting for, its news, and the fingerprint of its shuffle."""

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
    """Yield a table's news, and what it is waiting for between rounds. What a round in play asks is left out."""
    if view.called_off:
        yield phrase("The bot went back to a backup, so the round in play was called off. It counts for nothing.")
    for seat in view.people:
        if seat.just_refilled and not view.terms.rules.points:
            yield phrase("{name} ran out of counters, and has a fresh pile.", name=bold(seat.name))
    lost = lost_seats(view)
    if lost:
        yield lost
    yield from map(small, _game_length(view))
    if view.terms.is_final:
        yield from final.news(view)
    if view.stage is Stage.LOBBY:
        yield from _lobby(view)
    elif view.stage is Stage.BETWEEN:
        yield from _between(view)
    else:
        joining = coming(view)
        if joining:
            yield joining


def coming(view: TableView) -> Phrase | None:
    """Name the players who have already asked to be in the next round, if there will be such a round."""
    names = [name(seat.name) for seat in view.people if seat.next_stake is not None and not view.in_last_round]
    return small(phrase("In the next round: {names}", names=listed(names))) if names else None


def last_call(view: TableView) -> Phrase | None:
    """Say when the next round will be dealt, if a countdown is running."""
    return phrase("Dealing {when}", when=when(view.deadline)) if view.deadline else None


def lost_seats(view: TableView) -> Phrase | None:
    """Name the players who have lost their seats at a shared table by being away."""
    names = listed(map(bold, view.lost_seats))
    return phrase("Away, so no longer seated: {names}", names=names) if view.lost_seats and not view.own else None


def whose_turn(view: TableView) -> Phrase | None:
    """Say who is to play, how long they have, and any question. A lone player is told only the question.

    This is for the looks without a picture, in which the seat of whoever is asked may be far from the buttons.
    """
    if view.stage is not Stage.ROUND or len(view.seated) < 2:
        return question(view)
    who = listed(bold(seat.name) for seat in view.asked)
    if len(view.asked) > 2:
        who = strong(plural("{count} player", "{count} players", len(view.asked)))
    return joined("\n", question(view), dotted(phrase("{players} to play", players=who), time_to_move(view)))


def question(view: TableView) -> Phrase | None:
    """Return what the players are being asked, if that is about insurance or a stake and not an ordinary move."""
    if view.phase is Phase.INSURANCE:
        return phrase("Insure against a dealer blackjack?")
    if view.phase is not Phase.STAKES:
        return None
    if view.hides_cards:
        return phrase("Look at **My cards**, then stake.")
    return phrase("What will you stake on that card?")


def time_to_move(view: TableView) -> Phrase | None:
    """Say how long there is to move, at a table with more than one player.

    A turn's length is given in words, since a phone does not tick Discord's countdowns. A wait that goes on through
    other players' moves is given as its deadline.
    """
    if not (view.stage is Stage.ROUND and view.deadline and len(view.seated) > 1):
        return None
    if view.together or view.phase in (Phase.INSURANCE, Phase.STAKES):
        return phrase("time's up {when}", when=when(view.deadline))
    return plural("{count} second", "{count} seconds", view.wait_seconds)


def proof(view: TableView) -> Phrase | None:
    """Give the fingerprint of this round's shuffle, or between rounds of the next. A game of points shows none."""
    if view.terms.rules.points:
        return None
    if view.stage is Stage.ROUND:
        return small(term("proof", "Shuffle {fingerprint}", fingerprint=view.fingerprint))
    return small(term("proof", "Next shuffle {fingerprint}", fingerprint=view.fingerprint))


def _game_length(view: TableView) -> Iterator[Phrase]:
    """Yield anything that the players should know about when the game ends, and whether all will deal equally often."""
    if view.rounds_past_time:
        yield wording.rounds_past_time(view)
    elif view.ends_at and view.rounds_a_dealer and view.rounds == 1 and not view.in_last_round:
        yield phrase("Time is up {when}. Then play goes on until all have dealt equally.", when=when(view.ends_at))
    uneven = wording.uneven_deals(view)
    if uneven:
        yield uneven


def _lobby(view: TableView) -> Iterator[Phrase]:
    """Yield how to join a game that has not started, and who can start it."""
    leader = view.seat(view.leader)
    yield joined(
        " ",
        phrase("Tap a stake to join.") if view.stakes_open else phrase("Tap **Play** to join."),
        phrase("{name} starts the game when all are in.", name=bold(leader.name)) if leader else None,
    )
    if len(view.seated) > 1:
        yield small(phrase("After a minute, anyone seated can."))


def _between(view: TableView) -> Iterator[Phrase]:
    """Yield what a table says between rounds: who deals next, when the deal comes, and who is in."""
    dealer = view.seat(view.next_dealer)
    if dealer:
        yield wording.deals_next(view.terms.rules, bold(dealer.name))
    ready = [seat for seat in view.seated if seat is not dealer and seat.next_stake is not None]
    stakes = listed(unbroken(name(seat.name), seat.next_stake) for seat in ready)
    if view.terms.is_final and view.rounds:
        yield final.call_to_stake(view)
        yield small(dotted(last_call(view), phrase("In: {stakes}", stakes=stakes) if ready else None))
        return
    dealing = last_call(view)
    if dealing:
        yield dealing
    elif not view.dealer_hand:
        yield phrase("Tap a stake to begin.") if view.stakes_open else phrase("Tap **Play** to begin.")
    if view.dealer_hand and ready and not view.terms.rules.points:
        yield small(phrase("In: {stakes}", stakes=stakes))
