"""This module moves a cup through its stages. Each step returns the next cup, and a person's request may be refused."""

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

USUAL_MINUTES = 3
"""A cup waits this long for entrants, unless its caller chooses another wait."""
MOST_MINUTES = 60
"""No cup waits longer than this for entrants."""
HEAT_SECONDS = 3 * 60
SILENT_SECONDS = 60
"""A heat stops waiting for an entrant who has done nothing for this long."""
CALLED_SECONDS = 90
"""Someone who is mentioned at the start has this long to begin."""
READING_SECONDS = 6
"""The last entrant to finish a heat has this long to see their result."""
LATEST_WEEKLY_SECONDS = 10 * 60
"""A weekly cup is called off if it could not start within this long of its time."""

LEFT = phrase("You have left this cup, and cannot come back to it.")


class Result(NamedTuple):
    """A result sums up someone's hands in a heat or in the final."""

    hands: int = 0
    net: Halves = NOTHING
    missed: int = 0
    """The player neither staked nor moved in this many of the hands."""


class Progress(NamedTuple):
    """Progress says how far an entrant has got in a heat."""

    finished: bool
    active_at: float
    begun: bool = True


def call(terms: Terms, caller: int | None, starts_at: float, at: Moment) -> Cup:
    """Create a cup that waits for entrants until `starts_at`.

    A weekly cup has no caller. If it goes up late, it still has the usual wait.
    """
    id_ = int(digest(f"cup:{at.entropy}")[:12], 16)
    if caller:
        return Cup(id_, terms, caller, at.now, starts_at)
    deadline = max(starts_at, at.now + USUAL_MINUTES * 60)
    return Cup(id_, terms, None, at.now, deadline, weekly_at=starts_at)


def join(cup: Cup, who: Actor, at: Moment) -> Cup:
    """Enter someone in a cup, unless they have entered already. Refuse them if it is too late or the cup is full."""
    if cup.find(who.id):
        return cup
    if not cup.open_to_entry:
        raise Refused(phrase("It is too late to join this cup."), WayOut.ORDINARY_GAME)
    if len(cup.entrants) >= MOST_ENTRANTS:
        raise Refused(phrase("This cup is full, with {number} entrants.", number=MOST_ENTRANTS), WayOut.ORDINARY_GAME)
    lot = int(digest(f"lot:{at.entropy}")[:12], 16)
    entrant = Entrant(who.id, who.name, who.username, lot, joined_at=at.now)
    return replace(cup, entrants=(*cup.entrants, entrant))


def merge(waiting: Cup, weekly: Cup) -> tuple[Cup, Cup]:
    """End a cup that is waiting for entrants, and move its entrants to an empty weekly cup. Return both cups."""
    return replace(waiting, stage=CupStage.MERGED), replace(weekly, entrants=waiting.entrants)


def withdraw(cup: Cup, people: Collection[int]) -> Cup:
    """Take people out of a cup. Before the start, it is as if they had never joined."""
    if cup.stage is CupStage.ENTRY:
        return replace(cup, entrants=tuple(entrant for entrant in cup.entrants if entrant.id not in people))
    return _with_entrants(cup, (replace(entrant, withdrawn=True) for entrant in cup.still_in if entrant.id in people))


def may_manage(cup: Cup, person: Actor) -> bool:
    """Tell whether someone may start or cancel a cup: a moderator, or until it starts whoever called it."""
    return person.moderator or (person.id == cup.caller and cup.stage is CupStage.ENTRY)


def start(cup: Cup, by: Actor, now: float) -> Cup:
    """Start a cup early at someone's request, or refuse. A cup that has started already is unchanged."""
    if cup.stage is not CupStage.ENTRY:
        return cup
    if not may_manage(cup, by):
        raise Refused(phrase("Only whoever called this cup, or a moderator, can start it early."))
    if len(cup.entrants) < 2:
        raise Refused(phrase("A cup needs two entrants. Start it once two have joined."))
    return begin(cup, now)


def check_cancelling(cup: Cup, by: Actor) -> None:
    """Refuse someone who may not cancel a running cup."""
    if cup.running and not may_manage(cup, by):
        raise Refused(phrase("Only a moderator can cancel a cup, or before it starts whoever called it."))


def cancel(cup: Cup, by: Actor) -> Cup:
    check_cancelling(cup, by)
    return replace(cup, stage=CupStage.CANCELLED) if cup.running else cup


def interrupt(cup: Cup) -> Cup:
    """End a running cup that cannot go on, though nobody has cancelled it."""
    return replace(cup, stage=CupStage.INTERRUPTED) if cup.running else cup


def renew(cup: Cup, now: float) -> Cup:
    """Start a cup's present wait afresh, or call off a weekly cup whose start is long past.

    A long wait for entrants keeps its deadline, as long as that leaves them the usual wait.
    """
    if cup.stage is not CupStage.ENTRY:
        return replace(cup, since=now, deadline=now + HEAT_SECONDS)
    if cup.weekly_at and now > max(cup.weekly_at, cup.since) + LATEST_WEEKLY_SECONDS:
        return interrupt(cup)
    first_wait = max(cup.deadline - cup.since, 60)
    soonest = now + min(first_wait, USUAL_MINUTES * 60)
    latest = now + MOST_MINUTES * 60
    deadline = max(cup.deadline, soonest)
    return replace(cup, deadline=min(deadline, latest))


def begin(cup: Cup, now: float) -> Cup:
    """End the wait for entrants. Begin the heats, or the final if all fit at a table, or end a cup that has too few."""
    if len(cup.entrants) < 2:
        return replace(cup, stage=CupStage.TOO_FEW)
    cup = replace(cup, started_at=now)
    if len(cup.entrants) <= MOST_SEATS:
        return _to_the_final(cup, cup.entrants)
    return _to_the_next_heat(cup, now)


def heat_ends(cup: Cup, entrants: Iterable[Progress]) -> float:
    """Return when a heat ends if nobody does anything more, given the progress of each entrant who is still in."""
    start_was_called = cup.heat == 1 and bool(cup.early_entrants)

    def waited_for_until(progress: Progress) -> float:
        wait = READING_SECONDS if progress.finished else SILENT_SECONDS
        silent_at = max(progress.active_at, cup.since) + wait
        is_on_the_way = start_was_called and not (progress.begun or progress.finished)
        return max(silent_at, cup.since + CALLED_SECONDS) if is_on_the_way else silent_at

    last_wait_ends = max(map(waited_for_until, entrants), default=cup.since + READING_SECONDS)
    return min(last_wait_ends, cup.deadline)


def end_heat(cup: Cup, results: Mapping[int, Result], now: float) -> Cup:
    """Score a heat, and go on to the next heat or the final. Each hand not played loses the smallest stake."""

    def scored(entrant: Entrant) -> Entrant:
        hands, net, _ = results.get(entrant.id, Result())
        forfeit = (HANDS - hands) * halves(cup.terms.limits.min_stake)
        return replace(
            entrant,
            heats=(*entrant.heats, Halves(net - forfeit)),
            played=entrant.played or hands > 0,
            own_hands=entrant.own_hands + hands,
        )

    cup = _with_entrants(cup, map(scored, cup.entrants))
    if cup.heat < HEATS:
        return _to_the_next_heat(cup, now)
    return _to_the_final(cup, cup.qualifying)


def end_final(cup: Cup, results: Mapping[int, Result], withdrawn: Collection[int]) -> Cup:
    """Score the final, name the winner and give any title. `withdrawn` is the table's word on who left early."""

    def scored(entrant: Entrant) -> Entrant:
        hands, net, missed = results.get(entrant.id, Result())
        return replace(
            entrant,
            final=net,
            withdrawn=entrant.id in withdrawn,
            own_hands=entrant.own_hands + hands - missed,
            absent=not played_enough_of_a_final(missed, hands),
        )

    cup = _with_entrants(cup, map(scored, cup.finalists))
    was_played = bool(results or cup.heat)
    if not was_played or all(entrant.absent for entrant in cup.finalists_left):
        return replace(cup, stage=CupStage.TOO_FEW)
    return _with_its_title(replace(cup, stage=CupStage.WON))


def _with_its_title(cup: Cup) -> Cup:
    """Give the title, if the cup has earned a title, to the best finalists who are on the leaderboard."""
    eligible = [
        (rank, entrant)
        for rank, entrant in cup.placings
        if entrant.finalist and not (entrant.absent or entrant.removed)
    ]
    if not (eligible and cup.earns_a_title):
        return cup
    best_rank, _ = eligible[0]
    holders = [replace(entrant, titled=True) for rank, entrant in eligible if rank == best_rank]
    return _with_entrants(cup, holders)


def _to_the_next_heat(cup: Cup, now: float) -> Cup:
    return renew(replace(cup, stage=CupStage.HEATS, heat=cup.heat + 1), now)


def _to_the_final(cup: Cup, finalists: Collection[Entrant]) -> Cup:
    """Begin the final. With fewer than two finalists the cup ends at once, and a lone finalist has won."""
    cup = _with_entrants(cup, (replace(entrant, finalist=True) for entrant in finalists))
    cup = replace(cup, stage=CupStage.FINAL)
    return cup if len(finalists) > 1 else end_final(cup, results={}, withdrawn=())


def _with_entrants(cup: Cup, changed: Iterable[Entrant]) -> Cup:
    """Put each changed entrant in place of the entrant who has the same id."""
    by_id = {entrant.id: entrant for entrant in changed}
    return replace(cup, entrants=tuple(by_id.get(entrant.id, entrant) for entrant in cup.entrants))
