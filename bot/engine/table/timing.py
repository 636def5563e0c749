"""A table's deadlines: when they are set, and what happens when they pass."""

from collections.abc import Hashable
from math import inf

from msgspec.structs import replace

from bot.engine.round.state import Manner
from bot.engine.table import dealing, patience, seating
from bot.engine.table.commands import Moment
from bot.engine.table.state import Stage, Table

STAKE_SECONDS = 15
RESULT_SECONDS = 4
"""How long a result is shown when everyone was in the next round before it came."""
FINALISTS_GATHER_SECONDS = 45
ENTRANTS_GATHER_SECONDS = 90
"""A cup that has no heats waits this long for its first stakes, since its entrants are not yet at their phones."""
FINAL_RESULT_SECONDS = 6
LONE_TURN_SECONDS = 10 * 60
SOLO_TURN_SECONDS = 30 * 60
_WORTH_A_NUDGE_SECONDS = 10
OPENER_SECONDS = 60
IDLE_SECONDS = 30 * 60
SOLO_IDLE_SECONDS = 60 * 60
PAUSED_SECONDS, FINAL_PAUSED_SECONDS = 24 * 60 * 60, 10 * 60
PODIUM_SECONDS = 6 * 60 * 60
"""How long a finished game can be played again with one tap."""
UNSEEN_PODIUM_SECONDS = 7 * 24 * 60 * 60
"""The same, where its button cannot be taken off."""
_TIMES = ("opener_active_at", "two_staked_at", "active_at", "deadline", "ends_at", "nudged_at")


def due(table: Table) -> float:
    """When the table next needs a `Tick`; for a finished game, when it can be cleared away."""
    waits = () if table.paused else (table.deadline, _nudge_at(table))
    times = (*waits, _ends_at(table), _idle_at(table))
    return min(time for time in times if time is not None)


def tick(table: Table, at: Moment) -> Table:
    if _has_come(_idle_at(table), at.now):
        return seating.clear(table) if table.in_play or table.terms.cup else replace(table, closing=True)
    if out_of_time(table, at.now):
        return replace(table, time_is_up=True)
    if table.paused:
        return table
    if _has_come(table.deadline, at.now):
        if table.stage is Stage.BETWEEN:
            return dealing.deal(table, at)
        table = _time_out(table)
    elif _has_come(_nudge_at(table), at.now):
        table = replace(table, nudged=True, nudged_at=at.now)
    return table


def out_of_time(table: Table, now: float) -> bool:
    """Whether the game's time is up, and the table has yet to note that."""
    return _has_come(_ends_at(table), now)


def receive_company(before: Table, table: Table, now: float) -> Table:
    """Someone alone has long for a move. If they have wandered off, a newcomer does not wait for that."""
    while _gained_company(before, table) and table.asked and patience.runs_out_at(table, now) <= now:
        for player in table.asked:
            table = table.with_player(player, stake=None, nonce="")
        table = _time_out(table)
    return table


def keep_time(before: Table, after: Table, now: float) -> Table:
    """Start the clock again if the table has come to wait for something else, and cut it short for silence."""
    table = patience.note_silence(after, now)
    enough = table.stage is Stage.LOBBY and len(dealing.staked(table)) > 1
    if enough != (table.two_staked_at is not None):
        table = replace(table, two_staked_at=now if enough else None)
    if _waiting_for(before) != _waiting_for(table):
        table = _restart_clock(table, now)
    if table.deadline and (table.stage is Stage.BETWEEN or (table.in_play and _gained_company(before, table))):
        shown_for = FINAL_RESULT_SECONDS if table.terms.is_final else RESULT_SECONDS
        table = _no_later_than(table, max(patience.runs_out_at(table, now), now + shown_for), now)
    if patience.waits_only_for_idlers(table):
        table = _no_later_than(table, now + patience.SHORT_TURN_SECONDS, now)
    return table


def renew(table: Table, now: float) -> Table:
    """Nothing is left further off than it could be, which it is if the clock was ahead."""
    if table.stage is Stage.OVER:
        return replace(table, deadline=min(table.deadline or now, now + PODIUM_SECONDS))
    if table.ends_at and table.terms.minutes:
        table = replace(table, ends_at=min(table.ends_at, now + table.terms.minutes * 60))
    table = replace(table, nudged_at=min(table.nudged_at, now), two_staked_at=table.two_staked_at and now, paused=False)
    return _restart_clock(patience.forgive_silence(replace(table, active_at=now, opener_active_at=now), now), now)


def shifted(table: Table, seconds: float) -> Table:
    """For a clock that has been set on by so much, or back: every wait has as long to run as it had."""

    def moved(time: float | None) -> float | None:
        return time and time + seconds

    return replace(
        table,
        players=tuple(
            replace(one, silent_since=moved(one.silent_since), heard_at=moved(one.heard_at)) for one in table.players
        ),
        **{name: moved(getattr(table, name)) for name in _TIMES},
    )


def _no_later_than(table: Table, time: float, now: float) -> Table:
    sooner = table.deadline is not None and time < table.deadline
    return replace(table, deadline=time, wait_seconds=round(time - now)) if sooner else table


def _time_out(table: Table) -> Table:
    for player in table.asked:
        table = seating.miss_turn(dealing.play_for(table, player, Manner.TIMEOUT), player)
    return table


def _gained_company(before: Table, after: Table) -> bool:
    return before.alone and not after.alone


def _waiting_for(table: Table) -> Hashable:
    if dealt := table.in_play:
        moves = 0 if table.all_at_once else len(dealt.round.decisions)
        return (table.rounds, dealt.round.phase, moves, table.alone)
    return (table.rounds, table.stage, bool(dealing.staked(table)) and not table.terms.is_final)


def _restart_clock(table: Table, now: float) -> Table:
    deadline = None
    match table.stage:
        case Stage.ROUND | Stage.BETWEEN if table.terms.is_final and table.rounds:
            deadline = now + table.terms.turn_seconds
        case Stage.BETWEEN if table.terms.is_final and table.terms.cup:
            deadline = now + (FINALISTS_GATHER_SECONDS if table.terms.cup.has_heats else ENTRANTS_GATHER_SECONDS)
        case Stage.ROUND if table.terms.solo:
            deadline = now + SOLO_TURN_SECONDS
        case Stage.ROUND:
            deadline = now + (LONE_TURN_SECONDS if table.alone else table.terms.turn_seconds)
        case Stage.BETWEEN if dealing.staked(table):
            deadline = now + (RESULT_SECONDS if patience.can_deal(table, now) else STAKE_SECONDS)
        case Stage.OVER:
            deadline = now + PODIUM_SECONDS
    return replace(table, deadline=deadline, wait_seconds=round((deadline or now) - now), nudged=False)


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and now >= time


def _ends_at(table: Table) -> float | None:
    return None if table.closing or table.time_is_up or table.stage is Stage.OVER else table.ends_at


def _idle_at(table: Table) -> float | None:
    if table.paused and table.stage is Stage.OVER:
        return table.active_at + UNSEEN_PODIUM_SECONDS
    if table.paused and table.terms.is_final:
        return table.active_at + FINAL_PAUSED_SECONDS
    if table.paused:  # From the deal, so that no restart lets a round hold its week open for longer.
        return ((table.in_play and table.in_play.dealt_at) or table.active_at) + PAUSED_SECONDS
    idle = SOLO_IDLE_SECONDS if table.terms.solo else IDLE_SECONDS
    return table.active_at + idle if table.stage in (Stage.LOBBY, Stage.BETWEEN) else None


def _nudge_at(table: Table) -> float | None:
    """Halfway through a wait, and once in any one silence."""
    if not (table.terms.nudge and table.in_play and table.deadline) or table.alone or table.nudged:
        return None
    fresh = any((table.player(player).silent_since or inf) >= table.nudged_at for player in table.asked)
    return table.deadline - table.wait_seconds / 2 if fresh and table.wait_seconds >= _WORTH_A_NUDGE_SECONDS else None
