"""This module sets a table's deadlines, and acts when they pass."""

from collections.abc import Hashable
from math import inf

from msgspec.structs import replace

from bot.engine.round.state import Manner
from bot.engine.table import dealing, patience, seating
from bot.engine.table.commands import Moment
from bot.engine.table.state import Player, Stage, Table

STAKE_SECONDS = 15
"""The first stake for a round gives the other players this long to stake."""
RESULT_SECONDS = 4
"""A result is shown for this long when everyone was in the next round before it came."""
FINALISTS_GATHER_SECONDS = 45
ENTRANTS_GATHER_SECONDS = 90
"""A cup that has no heats waits this long for its first stakes, since its entrants are not yet at their phones."""
FINAL_RESULT_SECONDS = 6
LONE_TURN_SECONDS = 10 * 60
SOLO_TURN_SECONDS = 30 * 60
_WORTH_A_NUDGE_SECONDS = 10
OPENER_SECONDS = 60
"""A lobby waits this long for its leader, and then anyone seated may start the game."""
SOLO_IDLE_SECONDS = 60 * 60
PAUSED_SECONDS = 24 * 60 * 60
FINAL_PAUSED_SECONDS = 10 * 60
PODIUM_SECONDS = 6 * 60 * 60
"""A finished game can be played again with one tap for this long."""
UNSEEN_PODIUM_SECONDS = 7 * 24 * 60 * 60
"""A finished game can be played again for this long where its button cannot be taken off."""
_TIMES = ("opener_active_at", "two_staked_at", "active_at", "deadline", "ends_at", "nudged_at")


def due(table: Table) -> float:
    """Return when the table next needs a `Tick`, or for a finished game when it can be cleared away."""
    waits = () if table.paused else (table.deadline, _nudge_at(table))
    times = (*waits, _ends_at(table), _idle_at(table))
    return min(time for time in times if time is not None)


def tick(table: Table, at: Moment) -> Table:
    """Do whatever has fallen due: close an idle table, end the game's time, deal, time a turn out, or nudge."""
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
    """Tell whether the game's time is up, and the table has yet to note that."""
    return _has_come(_ends_at(table), now)


def receive_company(before: Table, table: Table, now: float) -> Table:
    """Time out the turns of a lone player who has wandered off, if someone has just joined them.

    Someone alone has a long time for a move, and a newcomer should not have to wait for that.
    """
    while _gained_company(before, table) and table.asked and patience.runs_out_at(table, now) <= now:
        for player in table.asked:
            table = table.with_player(player, stake=None, nonce="")
        table = _time_out(table)
    return table


def keep_time(before: Table, after: Table, now: float) -> Table:
    """Start the clock again if the table has come to wait for something else, and cut the wait short for silence."""
    table = patience.note_silence(after, now)
    two_have_staked = table.stage is Stage.LOBBY and len(dealing.staked(table)) > 1
    if two_have_staked and table.two_staked_at is None:
        table = replace(table, two_staked_at=now)
    elif not two_have_staked and table.two_staked_at is not None:
        table = replace(table, two_staked_at=None)
    if _waiting_for(before) != _waiting_for(table):
        table = _restart_clock(table, now)
    joined_in_mid_round = table.in_play and _gained_company(before, table)
    if table.deadline and (table.stage is Stage.BETWEEN or joined_in_mid_round):
        shown_for = FINAL_RESULT_SECONDS if table.terms.is_final else RESULT_SECONDS
        patience_ends = max(patience.runs_out_at(table, now), now + shown_for)
        table = _no_later_than(table, patience_ends, now)
    if patience.waits_only_for_idlers(table):
        table = _no_later_than(table, now + patience.SHORT_TURN_SECONDS, now)
    return table


def renew(table: Table, now: float) -> Table:
    """Start every wait afresh, and end any pause.

    A time that is further off than it could be, because the clock was ahead, is brought back.
    """
    if table.stage is Stage.OVER:
        return replace(table, deadline=min(table.deadline or now, now + PODIUM_SECONDS))
    if table.ends_at and table.terms.minutes:
        table = replace(table, ends_at=min(table.ends_at, now + table.terms.minutes * 60))
    if table.two_staked_at:
        table = replace(table, two_staked_at=now)
    table = replace(table, nudged_at=min(table.nudged_at, now), paused=False, active_at=now, opener_active_at=now)
    table = patience.forgive_silence(table, now)
    return _restart_clock(table, now)


def shifted(table: Table, seconds: float) -> Table:
    """Move a table's times after the clock has been set on or back, so that every wait has as long to run as it had."""

    def moved(time: float | None) -> float | None:
        return time + seconds if time else time

    def with_moved_times(player: Player) -> Player:
        return replace(player, silent_since=moved(player.silent_since), heard_at=moved(player.heard_at))

    times = {name: moved(getattr(table, name)) for name in _TIMES}
    return replace(table, players=tuple(map(with_moved_times, table.players)), **times)


def _no_later_than(table: Table, time: float, now: float) -> Table:
    """Bring the table's deadline forward to a time, if it has a later deadline."""
    sooner = table.deadline is not None and time < table.deadline
    return replace(table, deadline=time, wait_seconds=round(time - now)) if sooner else table


def _time_out(table: Table) -> Table:
    """Play for everyone who is asked, and count the missed turn against them."""
    for player in table.asked:
        table = dealing.play_for(table, player, Manner.TIMEOUT)
        table = seating.miss_turn(table, player)
    return table


def _gained_company(before: Table, after: Table) -> bool:
    return before.alone and not after.alone


def _waiting_for(table: Table) -> Hashable:
    """Return a value that changes whenever the table's clock should start again."""
    if dealt := table.in_play:
        moves = 0 if table.all_at_once else len(dealt.round.decisions)
        return (table.rounds, dealt.round.phase, moves, table.alone)
    a_stake_started_the_clock = bool(dealing.staked(table)) and not table.terms.is_final
    return (table.rounds, table.stage, a_stake_started_the_clock)


def _restart_clock(table: Table, now: float) -> Table:
    """Set the deadline for whatever the table is waiting for, counting from now."""
    wait = _full_wait(table, now)
    if wait is None:
        return replace(table, deadline=None, wait_seconds=0, nudged=False)
    return replace(table, deadline=now + wait, wait_seconds=wait, nudged=False)


def _full_wait(table: Table, now: float) -> int | None:
    """Return how many seconds the table allows for whatever it is waiting for, or None if that has no deadline."""
    match table.stage:
        case Stage.ROUND | Stage.BETWEEN if table.terms.is_final and table.rounds:
            return table.terms.turn_seconds
        case Stage.BETWEEN if table.terms.is_final and table.terms.cup:
            return FINALISTS_GATHER_SECONDS if table.terms.cup.has_heats else ENTRANTS_GATHER_SECONDS
        case Stage.ROUND if table.terms.solo:
            return SOLO_TURN_SECONDS
        case Stage.ROUND:
            return LONE_TURN_SECONDS if table.alone else table.terms.turn_seconds
        case Stage.BETWEEN if dealing.staked(table):
            return RESULT_SECONDS if patience.can_deal(table, now) else STAKE_SECONDS
        case Stage.OVER:
            return PODIUM_SECONDS
    return None


def _has_come(time: float | None, now: float) -> bool:
    return time is not None and now >= time


def _ends_at(table: Table) -> float | None:
    """Return when a timed game's time is up, or None if the game is untimed or is ending already."""
    return None if table.closing or table.time_is_up or table.stage is Stage.OVER else table.ends_at


def _idle_at(table: Table) -> float | None:
    """Return when the table is given up for being idle or paused too long, or None if that cannot happen now."""
    if table.paused and table.stage is Stage.OVER:
        return table.active_at + UNSEEN_PODIUM_SECONDS
    if table.paused and table.terms.is_final:
        return table.active_at + FINAL_PAUSED_SECONDS
    if table.paused and table.time_is_up and not table.in_play:
        return table.active_at + patience.IDLE_SECONDS
    if table.paused:
        # A round's pause counts from its deal, so that no restart lets the round hold its week open for longer.
        dealt_at = table.in_play.dealt_at if table.in_play else None
        return (dealt_at or table.active_at) + PAUSED_SECONDS
    idle = SOLO_IDLE_SECONDS if table.terms.solo else patience.IDLE_SECONDS
    return table.active_at + idle if table.stage in (Stage.LOBBY, Stage.BETWEEN) else None


def _nudge_at(table: Table) -> float | None:
    """Return when to nudge the asked players, if at all. That is halfway through a wait, and once in any silence."""
    if not (table.terms.nudge and table.in_play and table.deadline):
        return None
    if table.alone or table.nudged or table.wait_seconds < _WORTH_A_NUDGE_SECONDS:
        return None
    silences = (table.player(player).silent_since or inf for player in table.asked)
    if any(since >= table.nudged_at for since in silences):
        return table.deadline - table.wait_seconds / 2
    return None
