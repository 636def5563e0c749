"""This module says how long a table waits for someone who is silent.

Silence counts only while the table wants something of them.
"""

from math import inf

from bot.engine.round.state import Manner
from bot.engine.rules import MOST_SEATS
from bot.engine.table import dealing, seating
from bot.engine.table.state import Stage, Table

SILENT_SECONDS = 60
DESERTED_SECONDS = 5 * 60
IDLE_SECONDS = 30 * 60
"""A shared game is given up when nobody has played for this long."""
SHORT_TURN_SECONDS = 10
_MISSES_IN_A_FINAL = 2


def note_silence(table: Table, now: float) -> Table:
    """Start timing the silence of each player whom the table has begun to wait for.

    Where the deal rotates, also note the time for each seated player who has just been heard from.
    """
    if table.terms.rotate:
        for seated in table.seated:
            if seated.heard_at is None:
                table = table.with_player(seated.id, heard_at=now)
    for player in _awaited(table):
        if table.player(player).silent_since is None:
            table = table.with_player(player, silent_since=now)
    return table


def forgive_silence(table: Table, now: float) -> Table:
    """Time every seated player's silence afresh from now."""
    for player in table.seats:
        table = table.with_player(player, silent_since=None, heard_at=None)
    return note_silence(table, now)


def runs_out_at(table: Table, now: float) -> float:
    """Return when everyone whom the table is waiting for will have been silent too long.

    If the table waits for nobody, that time is long past. Otherwise, in a final or at one keyboard, it never comes.
    """
    if (table.terms.one_keyboard or table.terms.is_final) and _awaited(table):
        return inf
    allowed = max(SILENT_SECONDS, table.terms.turn_seconds) if table.in_play else SILENT_SECONDS
    return _last_heard(table, now) + allowed


def can_deal(table: Table, now: float) -> bool:
    """Tell whether someone has staked, and nobody is left to wait for."""
    staked = table.stage is Stage.BETWEEN and bool(dealing.staked(table))
    return staked and not table.paused and runs_out_at(table, now) <= now


def deserted(table: Table, now: float) -> bool:
    """Tell whether the table is empty, has been paused for long, or has only one player, who has wandered off."""
    if not table.seats:
        return True
    if table.paused and table.active_at + IDLE_SECONDS <= now:
        return True
    if not table.alone:
        return False
    if table.stage is Stage.LOBBY:  # The player may be fetching friends, so they have longer.
        return table.active_at + 2 * DESERTED_SECONDS <= now
    return bool(_awaited(table)) and _last_heard(table, now) + DESERTED_SECONDS <= now


def make_room(table: Table, newcomer: int, now: float) -> Table:
    """Free the seat of whoever wandered off first, if a newcomer finds the table full between rounds."""
    if table.stage is not Stage.BETWEEN or len(table.seats) < MOST_SEATS or newcomer in table.seats:
        return table
    silences = [(table.player(player).silent_since or now, player) for player in _awaited(table)]
    if not silences:
        return table
    since, player = min(silences)
    return seating.free_seat(table, player) if since + DESERTED_SECONDS <= now else table


def waits_only_for_idlers(table: Table) -> bool:
    """Tell whether a round with company is waiting only for idlers.

    An idler lost their seat for never moving, sat down again, and still did not move.
    """
    idle = [table.player(player).timeouts > seating.MISSES_TO_LOSE_A_SEAT for player in table.asked]
    return bool(idle) and all(idle) and not table.alone


def relieve_dealer(table: Table, now: float) -> Table:
    """Pass the deal from a dealer who has wandered off to the next player who is there, or return the same table.

    A dealer need do nothing, so an absent dealer would otherwise keep the deal.
    """

    def was_away(seat: int, time: float | None) -> bool:
        heard_at = table.player(seat).heard_at
        return heard_at is not None and time is not None and heard_at + DESERTED_SECONDS <= time

    dealer = table.next_dealer
    if dealer is None or table.terms.one_keyboard or not was_away(dealer, now):
        return table
    present = [seat for seat in table.left_of(dealer) if not was_away(seat, now)]
    # A new dealer who has missed nothing may only have been waiting out a long round.
    had_a_chance = table.dealer_rounds or table.player(dealer).silences
    last_deal = table.dealt.dealt_at if table.dealt else None
    play_went_on = was_away(dealer, last_deal) or len(present) == len(table.seats) - 1
    if present and had_a_chance and play_went_on:
        return dealing.hand_the_deal(table, dealer, present[0])
    return table


def play_for_absent_finalists(table: Table) -> Table:
    """Play the hands of absent finalists once the others have played. Until then, they can come back to their hands."""
    while table.terms.is_final and table.asked and not _awaited(table):
        table = dealing.play_for(table, table.asked[0], Manner.ABSENT)
        table = dealing.play_what_is_forced(table)
    return table


def _awaited(table: Table) -> tuple[int, ...]:
    """Return the players whose move or stake the table is waiting for. A final does not wait for the absent."""
    wanted = table.asked
    if table.stage is Stage.BETWEEN:
        ready = dealing.staked(table)
        wanted = tuple(seat for seat in table.seats if seat not in ready and seat != table.next_dealer)
    if not table.terms.is_final:
        return wanted
    # The hand in play is among a player's silences from its deal, but is not missed until its end.
    not_yet_missed = 1 if table.in_play else 0
    return tuple(player for player in wanted if table.player(player).silences - not_yet_missed < _MISSES_IN_A_FINAL)


def _last_heard(table: Table, now: float) -> float:
    """Return when the last of the awaited players fell silent, or minus infinity if nobody is awaited."""
    silences = (table.player(player).silent_since for player in _awaited(table))
    return max((now if since is None else since for since in silences), default=-inf)
