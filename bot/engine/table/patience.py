"""How long a table waits for someone who is silent. Silence counts only while the table wants something of them."""

from math import inf

from bot.engine.round.state import Manner
from bot.engine.rules import MOST_SEATS
from bot.engine.table import dealing, seating
from bot.engine.table.state import Stage, Table

SILENT_SECONDS = 60
DESERTED_SECONDS = 5 * 60
SHORT_TURN_SECONDS = 10
_MISSES_IN_A_FINAL = 2


def note_silence(table: Table, now: float) -> Table:
    for seated in table.seated if table.terms.rotate else ():
        if seated.heard_at is None:
            table = table.with_player(seated.id, heard_at=now)
    for player in _awaited(table):
        if table.player(player).silent_since is None:
            table = table.with_player(player, silent_since=now)
    return table


def forgive_silence(table: Table, now: float) -> Table:
    for player in table.seats:
        table = table.with_player(player, silent_since=None, heard_at=None)
    return note_silence(table, now)


def runs_out_at(table: Table, now: float) -> float:
    """When everyone whom the table is waiting for will have been silent too long. Long past if there is nobody."""
    if (table.terms.one_keyboard or table.terms.is_final) and _awaited(table):
        return inf
    allowed = max(SILENT_SECONDS, table.terms.turn_seconds) if table.in_play else SILENT_SECONDS
    return _last_heard(table, now) + allowed


def can_deal(table: Table, now: float) -> bool:
    """Whether someone has staked, and nobody is left to wait for."""
    staked = table.stage is Stage.BETWEEN and bool(dealing.staked(table))
    return staked and not table.paused and runs_out_at(table, now) <= now


def deserted(table: Table, now: float) -> bool:
    """Whether the table is empty, or its only player has wandered off. In a lobby, they may be fetching friends."""
    if table.seats and table.stage is Stage.LOBBY:
        return table.alone and table.active_at + 2 * DESERTED_SECONDS <= now
    return not table.seats or (
        table.alone and bool(_awaited(table)) and _last_heard(table, now) + DESERTED_SECONDS <= now
    )


def make_room(table: Table, newcomer: int, now: float) -> Table:
    """Between rounds at a full table, free the seat of whoever wandered off first."""
    if table.stage is not Stage.BETWEEN or len(table.seats) < MOST_SEATS or newcomer in table.seats:
        return table
    since, player = min(((table.player(one).silent_since or now, one) for one in _awaited(table)), default=(now, 0))
    return seating.free_seat(table, player) if since + DESERTED_SECONDS <= now else table


def waits_only_for_idlers(table: Table) -> bool:
    """Those who lost their seat for never moving, sat down again, and still did not move."""
    idle = [table.player(player).timeouts > seating.MISSES_TO_LOSE_A_SEAT for player in table.asked]
    return bool(idle) and all(idle) and not table.alone


def relieve_dealer(table: Table, now: float) -> Table:
    """A dealer need do nothing, so one who has wandered off would keep the deal. It goes to the next who is there."""

    def away(seat: int, by: float | None = now) -> bool:
        heard_at = table.player(seat).heard_at
        return heard_at is not None and by is not None and heard_at + DESERTED_SECONDS <= by

    if (dealer := table.next_dealer) is None or table.terms.one_keyboard or not away(dealer):
        return table
    there = [seat for seat in table.left_of(dealer) if not away(seat)]
    had_a_chance = table.dealer_rounds or table.player(dealer).silences  # Or they only waited out a long round.
    play_went_on = away(dealer, table.dealt.dealt_at if table.dealt else None) or len(there) == len(table.seats) - 1
    return dealing.hand_the_deal(table, dealer, there[0]) if there and had_a_chance and play_went_on else table


def play_for_absent_finalists(table: Table) -> Table:
    """Once the others have played. Until then they can still come back to their hand."""
    while table.terms.is_final and table.asked and not _awaited(table):
        table = dealing.play_what_is_forced(dealing.play_for(table, table.asked[0], Manner.ABSENT))
    return table


def _awaited(table: Table) -> tuple[int, ...]:
    wanted = table.asked
    if table.stage is Stage.BETWEEN:
        ready = dealing.staked(table)
        wanted = tuple(seat for seat in table.seats if seat not in ready and seat != table.next_dealer)
    if not table.terms.is_final:
        return wanted
    # The hand in play is among their silences from its deal, but is not missed until its end.
    return tuple(one for one in wanted if table.player(one).silences - bool(table.in_play) < _MISSES_IN_A_FINAL)


def _last_heard(table: Table, now: float) -> float:
    silences = (table.player(player).silent_since for player in _awaited(table))
    return max((now if since is None else since for since in silences), default=-inf)
