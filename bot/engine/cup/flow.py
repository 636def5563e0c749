"""How a cup goes on. Each function gives the next cup, and those that a person asks for may raise `Refused`."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.amounts import NOTHING, Halves, halves
from bot.engine.cup.state import HANDS, HEATS, MOST_ENTRANTS, Cup, CupStage, Entrant
from bot.engine.refusal import Refused, WayOut
from bot.engine.rules import MOST_SEATS
from bot.engine.shoe import digest
from bot.engine.table.commands import Actor, Moment
from bot.engine.table.terms import Terms, played_enough_of_a_final
from bot.language.phrases import phrase

USUAL_MINUTES, MOST_MINUTES = 3, 60
"""Of waiting for entrants."""
HEAT_SECONDS, SILENT_SECONDS = 3 * 60, 60
CALLED_SECONDS = 90
"""Someone who is mentioned at the start has this long to begin."""
READING_SECONDS = 6
"""For the last to finish a heat, to see their result."""
LATEST_WEEKLY_SECONDS = 10 * 60

LEFT = phrase("You have left this cup, and cannot come back to it.")


class Result(NamedTuple):
    """Someone's, of a heat or the final."""

    hands: int = 0
    net: Halves = NOTHING
    missed: int = 0
    """In so many of those hands they neither staked nor moved."""


class Progress(NamedTuple):
    """How far an entrant has got in a heat."""

    finished: bool
    active_at: float
    begun: bool = True


def call(terms: Terms, caller: int | None, starts_at: float, at: Moment) -> Cup:
    """A weekly one has no caller. If it goes up late, it still has the usual wait."""
    id_ = int(digest(f"cup:{at.entropy}")[:12], 16)
    if caller:
        return Cup(id_, terms, caller, at.now, starts_at)
    return Cup(id_, terms, None, at.now, max(starts_at, at.now + USUAL_MINUTES * 60), weekly_at=starts_at)


def join(cup: Cup, who: Actor, at: Moment) -> Cup:
    if cup.find(who.id):
        return cup
    if not cup.open_to_entry:
        raise Refused(phrase("It is too late to join this cup."), WayOut.ORDINARY_GAME)
    if len(cup.entrants) >= MOST_ENTRANTS:
        raise Refused(phrase("This cup is full, with {number} entrants.", number=MOST_ENTRANTS), WayOut.ORDINARY_GAME)
    lot = int(digest(f"lot:{at.entropy}")[:12], 16)
    return replace(cup, entrants=(*cup.entrants, Entrant(who.id, who.name, who.username, lot, joined_at=at.now)))


def merge(waiting: Cup, weekly: Cup) -> tuple[Cup, Cup]:
    """End a cup that is waiting for entrants, and give them to a weekly one that has none yet. Return both."""
    return replace(waiting, stage=CupStage.MERGED), replace(weekly, entrants=waiting.entrants)


def withdraw(cup: Cup, people: Collection[int]) -> Cup:
    """Before the start it is as if they had never joined."""
    if cup.stage is CupStage.ENTRY:
        return replace(cup, entrants=tuple(one for one in cup.entrants if one.id not in people))
    return _with(cup, (replace(one, withdrawn=True) for one in cup.still_in if one.id in people))


def may_manage(cup: Cup, person: Actor) -> bool:
    """Tell whether someone may start or cancel a cup: a moderator, or until it starts whoever called it."""
    return person.moderator or (person.id == cup.caller and cup.stage is CupStage.ENTRY)


def start(cup: Cup, by: Actor, now: float) -> Cup:
    if cup.stage is not CupStage.ENTRY:
        return cup
    if not may_manage(cup, by):
        raise Refused(phrase("Only whoever called this cup, or a moderator, can start it early."))
    if len(cup.entrants) < 2:
        raise Refused(phrase("A cup needs two entrants. Start it once two have joined."))
    return begin(cup, now)


def check_cancelling(cup: Cup, by: Actor) -> None:
    if cup.running and not may_manage(cup, by):
        raise Refused(phrase("Only a moderator can cancel a cup, or before it starts whoever called it."))


def cancel(cup: Cup, by: Actor) -> Cup:
    check_cancelling(cup, by)
    return replace(cup, stage=CupStage.CANCELLED) if cup.running else cup


def interrupt(cup: Cup) -> Cup:
    return replace(cup, stage=CupStage.INTERRUPTED) if cup.running else cup


def renew(cup: Cup, now: float) -> Cup:
    """Start the wait afresh. A long wait for entrants keeps its time, as long as that leaves them the usual one."""
    if cup.stage is not CupStage.ENTRY:
        return replace(cup, since=now, deadline=now + HEAT_SECONDS)
    if cup.weekly_at and now > max(cup.weekly_at, cup.since) + LATEST_WEEKLY_SECONDS:
        return interrupt(cup)
    soonest = now + min(max(cup.deadline - cup.since, 60), USUAL_MINUTES * 60)
    return replace(cup, deadline=min(max(cup.deadline, soonest), now + MOST_MINUTES * 60))


def begin(cup: Cup, now: float) -> Cup:
    """When the wait for entrants is over."""
    if len(cup.entrants) < 2:
        return replace(cup, stage=CupStage.TOO_FEW)
    cup = replace(cup, started_at=now)
    if len(cup.entrants) <= MOST_SEATS:
        return _to_the_final(cup, cup.entrants)
    return _to_the_next_heat(cup, now)


def heat_ends(cup: Cup, entrants: Iterable[Progress]) -> float:
    """Return when a heat ends if nobody does anything more, given how far each who is still in has got."""
    start_was_called = cup.heat == 1 and bool(cup.early_entrants)

    def waited_for_until(one: Progress) -> float:
        silent_at = max(one.active_at, cup.since) + (READING_SECONDS if one.finished else SILENT_SECONDS)
        is_on_the_way = start_was_called and not (one.begun or one.finished)
        return max(silent_at, cup.since + CALLED_SECONDS) if is_on_the_way else silent_at

    return min(max(map(waited_for_until, entrants), default=cup.since + READING_SECONDS), cup.deadline)


def end_heat(cup: Cup, results: Mapping[int, Result], now: float) -> Cup:
    def scored(one: Entrant) -> Entrant:
        hands, net, _ = results.get(one.id, Result())
        score = Halves(net - (HANDS - hands) * halves(cup.terms.limits.min_stake))
        return replace(one, heats=(*one.heats, score), played=one.played or hands > 0, own_hands=one.own_hands + hands)

    cup = _with(cup, map(scored, cup.entrants))
    return _to_the_next_heat(cup, now) if cup.heat < HEATS else _to_the_final(cup, cup.qualifying)


def end_final(cup: Cup, results: Mapping[int, Result], withdrawn: Collection[int]) -> Cup:
    """Name the winner, and give any title. The table has the last word on who left it before its end."""

    def scored(one: Entrant) -> Entrant:
        hands, net, missed = results.get(one.id, Result())
        return replace(
            one,
            final=net,
            withdrawn=one.id in withdrawn,
            own_hands=one.own_hands + hands - missed,
            absent=not played_enough_of_a_final(missed, hands),
        )

    cup = _with(cup, map(scored, cup.finalists))
    was_played = bool(results or cup.heat)
    if not was_played or all(one.absent for one in cup.finalists_left):
        return replace(cup, stage=CupStage.TOO_FEW)
    return _with_its_title(replace(cup, stage=CupStage.WON))


def _with_its_title(cup: Cup) -> Cup:
    """Give the title, if the cup has earned one, to the best finalist who is on the leaderboard."""
    eligible = [(rank, one) for rank, one in cup.placings if one.finalist and not (one.absent or one.removed)]
    if not (eligible and cup.earns_a_title):
        return cup
    best, _ = eligible[0]
    return _with(cup, (replace(one, titled=True) for rank, one in eligible if rank == best))


def _to_the_next_heat(cup: Cup, now: float) -> Cup:
    return renew(replace(cup, stage=CupStage.HEATS, heat=cup.heat + 1), now)


def _to_the_final(cup: Cup, finalists: Collection[Entrant]) -> Cup:
    """Someone who alone has qualified has won."""
    cup = replace(_with(cup, (replace(one, finalist=True) for one in finalists)), stage=CupStage.FINAL)
    return cup if len(finalists) > 1 else end_final(cup, {}, ())


def _with(cup: Cup, changed: Iterable[Entrant]) -> Cup:
    by_id = {one.id: one for one in changed}
    return replace(cup, entrants=tuple(by_id.get(one.id, one) for one in cup.entrants))
