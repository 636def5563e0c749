"""How long a table waits for someone who is silent. Silence counts only while the table wants something of them."""

from math import inf

from bot.engine.rules import MOST_SEATS
from bot.engine.table import dealing, seating
from bot.engine.table.state import Stage, Table

SILENT_SECONDS = 60
DESERTED_SECONDS = 5 * 60


def note_silence(table: Table, now: float) -> Table:
    for player in _awaited(table):
        if table.player(player).silent_since is None:
            table = table.with_player(player, silent_since=now)
    return table


def forgive_silence(table: Table, now: float) -> Table:
    for player in table.seats:
        table = table.with_player(player, silent_since=None)
    return note_silence(table, now)


def runs_out_at(table: Table, now: float) -> float:
    """When everyone whom the table is waiting for will have been silent too long. Long past if there is nobody."""
    if table.terms.one_keyboard and _awaited(table):
        return inf
    allowed = max(SILENT_SECONDS, table.terms.turn_seconds) if table.in_play else SILENT_SECONDS
    return _last_heard(table, now) + allowed


def can_deal(table: Table, now: float) -> bool:
    """Whether someone has staked, and nobody is left to wait for."""
    return table.stage is Stage.BETWEEN and bool(dealing.staked(table)) and runs_out_at(table, now) <= now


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
    return seating.unseat(table, player) if since + DESERTED_SECONDS <= now else table


def _awaited(table: Table) -> tuple[int, ...]:
    if table.stage is not Stage.BETWEEN:
        return table.asked
    return tuple(player.id for player in table.seated if player.stake is None and player.id != table.next_dealer)


def _last_heard(table: Table, now: float) -> float:
    silences = (table.player(player).silent_since for player in _awaited(table))
    return max((now if since is None else since for since in silences), default=-inf)
