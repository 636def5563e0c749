"""What a table is waiting for, and its small print."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import cache

from bot import presets
from bot.chat.kit.markdown import bold, dotted, name, small, strong, when
from bot.engine.amounts import signed
from bot.engine.round.state import Phase
from bot.engine.rules import Variants
from bot.engine.table.state import Stage
from bot.engine.table.view import SeatView, TableView
from bot.language.phrases import Phrase, joined, listed, phrase, plural
from bot.words import table as wording


def status(view: TableView, *, turn_shown: bool = False) -> Iterator[Phrase]:
    if view.called_off:
        yield phrase("The bot went back to a backup, so the round in play was called off. It counts for nothing.")
    for seat in view.people:
        if seat.just_refilled and not view.terms.rules.points:
            yield phrase("{name} ran out of counters, and has a fresh pile.", name=bold(seat.name))
    if view.stage is Stage.ROUND:
        yield from _turn(view, turn_shown)
    else:
        yield from _lobby(view) if view.stage is Stage.LOBBY else _between(view)


def footnotes(view: TableView) -> Iterator[Phrase]:
    if view.stage is Stage.ROUND and view.last_results:
        results = (joined("\N{NO-BREAK SPACE}", name(who), signed(net)) for who, net in view.last_results)
        yield phrase("Last round: {results}", results=listed(results))
    if view.rounds_past_time:
        yield wording.rounds_past_time(view)
    elif view.ends_at and view.rounds_a_dealer and not view.in_last_round:
        yield phrase("Time is up {when}. Then play goes on until all have dealt equally.", when=when(view.ends_at))
    elif view.ends_at and not view.in_last_round:
        yield phrase("The game ends {when}.", when=when(view.ends_at))
    if uneven := wording.uneven_deals(view):
        yield uneven
    rules = view.terms.rules
    if variants := _house_rules(rules.variants, presets.preset(rules.name).variants):
        yield phrase("House rules: {rules}", rules=listed(variants))


def proof(view: TableView) -> Phrase:
    if view.stage is Stage.ROUND:
        return phrase("Proof of this shuffle, for `/verify`: {fingerprint}", fingerprint=view.fingerprint)
    return phrase("Proof of the next shuffle, for `/verify`: {fingerprint}", fingerprint=view.fingerprint)


def _turn(view: TableView, shown: bool) -> Iterator[Phrase]:
    if view.deadline and len(view.seated) > 1:
        if shown and view.phase in (Phase.PLAY, Phase.BANK):
            allowed = plural("{count} second to play", "{count} seconds to play", view.wait_seconds)
            yield small(dotted(allowed, phrase("ends {when}", when=when(view.deadline))))
        else:
            yield dotted(_whose_turn(view), _seconds(view))
            yield small(phrase("Time's up {when}", when=when(view.deadline)))
    elif view.phase is Phase.INSURANCE:
        yield phrase("Insure against a dealer blackjack?")
    elif view.phase is Phase.STAKES:
        yield phrase("What will you stake on that card?")
    if not view.in_last_round and (coming := [seat for seat in view.people if seat.next_stake is not None]):
        yield small(phrase("In the next round: {names}", names=_names(coming)))
    if view.in_last_round and view.rounds != view.terms.rounds:
        yield small(phrase("The table closes after this round."))


def _whose_turn(view: TableView) -> Phrase:
    asked = view.asked
    who = listed(bold(seat.name) for seat in asked)
    if len(asked) > 2:
        who = strong(plural("{count} player", "{count} players", len(asked)))
    if view.phase is Phase.INSURANCE:
        return phrase("{players} to insure or not", players=who)
    if view.phase is not Phase.STAKES:
        return phrase("{players} to play", players=who)
    if view.hides_cards:
        return phrase("{players} to stake, after a look at **My cards**", players=who)
    return phrase("{players} to stake", players=who)


def _lobby(view: TableView) -> Iterator[Phrase]:
    opener = view.seat(view.opener)
    yield joined(
        " ",
        phrase("Tap a stake to join.") if view.stakes_open else phrase("Tap **Play** to join."),
        phrase("{name} deals when all are in.", name=bold(opener.name))
        if opener
        else phrase("Anyone seated deals when all are in."),
    )
    if opener and len(view.seated) > 1:
        yield small(phrase("If {name} is silent for a minute, anyone can.", name=name(opener.name)))


def _between(view: TableView) -> Iterator[Phrase]:
    if dealer := view.seat(view.next_dealer):
        yield wording.deals_next(view.terms.rules, bold(dealer.name))
    players = [seat for seat in view.seated if seat is not dealer]
    if view.deadline:
        yield dotted(phrase("Last call"), _seconds(view))
        yield small(phrase("Dealing {when}", when=when(view.deadline)))
    elif view.stakes_open:
        yield phrase("Tap a stake to play on.") if view.rounds else phrase("Tap a stake to begin.")
    else:
        yield phrase("Tap **Play** to play on.") if view.rounds else phrase("Tap **Play** to begin.")
    if view.dealer_hand and (ready := [seat for seat in players if seat.next_stake is not None]):
        yield small(
            phrase("In: {stakes}", stakes=listed(joined(" ", name(seat.name), seat.next_stake) for seat in ready))
        )
    if view.deadline and (awaited := [seat for seat in players if seat.next_stake is None]):
        yield small(phrase("Waiting for {names}", names=_names(awaited)))


def _seconds(view: TableView) -> Phrase:
    """The length of the wait in words, since a phone does not tick Discord's countdowns."""
    return plural("{count} second", "{count} seconds", view.wait_seconds)


def _names(seats: list[SeatView]) -> Phrase:
    return listed(name(seat.name) for seat in seats)


@cache
def _house_rules(chosen: Variants, usual: Variants) -> list[Phrase]:
    differences = {name: on for name, on in asdict(chosen).items() if on != getattr(usual, name)}
    return wording.variants(Variants(**differences))
