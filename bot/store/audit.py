"""This module checks that everything in a database agrees with everything else."""

import sqlite3
from collections.abc import Iterable, Iterator

from bot.engine.amounts import signed
from bot.engine.refusal import Refused
from bot.engine.round import notation
from bot.league.calendar import Span
from bot.store.cups import audit as cups
from bot.store.rounds import night_audit, records, snapshots
from bot.store.servers.departures import DAYS_KEPT

_TRANSFERS = """SELECT spot, payers.user, payees.user, amount FROM ledger
    LEFT JOIN players AS payers ON payers.id = payer LEFT JOIN players AS payees ON payees.id = payee
    WHERE round = ? ORDER BY spot"""
# The totals are worked out afresh from the ledger, independently of the code that keeps them.
_WRONG_TOTALS = """
    WITH results AS (
        SELECT guild, rounds.day, week, month, name, ranked, player,
            coalesce(iif(payee = player, amount, -amount), 0) AS net
        FROM seats JOIN rounds ON rounds.id = seats.round JOIN rule_sets ON rule_sets.id = rule_set
        LEFT JOIN ledger USING (round, spot) WHERE counted AND NOT void
    ), entries AS (
        SELECT guild, span.value AS period, board.value AS board, player, net, 1 AS rounds
        FROM results, json_each(json_array(day, week, month, 0)) AS span, json_each(json_array(name, 'main')) AS board
        WHERE ranked OR board.value != 'main'
        UNION ALL SELECT guild, period, board, player, -net, -rounds FROM standings
    )
    SELECT guild, (SELECT 'the ' || span || ' of ' || first_day FROM periods WHERE id = period), board,
        (SELECT user FROM players WHERE id = player), -sum(net), -sum(rounds) FROM entries
    GROUP BY guild, period, board, player HAVING sum(net) OR sum(rounds)"""
# A round goes into a later period than that of its deal only if a wrong clock had closed that one.
_MISFILED = """SELECT table_id || '-' || number FROM rounds WHERE NOT EXISTS (
        SELECT 1 FROM periods AS own WHERE id = rounds.{0} AND guild = rounds.guild AND span = '{0}' AND dealt_at < ends
        AND (dealt_at >= starts OR EXISTS (
            SELECT 1 FROM periods WHERE guild = own.guild AND span = own.span AND ends = own.starts AND state != 'open'
        ))
    )"""
_OVERLAPS = """SELECT guild, span, first_day FROM (
        SELECT *, lag(ends) OVER (PARTITION BY guild, span ORDER BY starts) AS last_ends FROM periods
    ) WHERE starts < last_ends"""
# A change of calendar leaves a day or a week at least half its length, less the hour that summer time may take.
_BADLY_RESCHEDULED = """SELECT guild, span, first_day FROM periods AS own WHERE rescheduled AND (
        ends - starts < iif(span = 'day', 11, 83) * 3600 OR EXISTS (
            SELECT 1 FROM periods WHERE guild = own.guild AND span = own.span AND starts = own.ends
            AND first_day <= own.first_day
        )
    )"""
# Seats are counted in order of their allowance, since a limit can change in mid-day and rounds can settle in another
# order than they were dealt.
_OVER_THE_ALLOWANCE = """SELECT guild, user, datetime(day, 'unixepoch'), max(nth), allowance FROM (
        SELECT player, day, allowance, row_number() OVER (PARTITION BY player, day ORDER BY allowance) AS nth
        FROM seats WHERE ranked AND allowance
    ) JOIN players ON id = player WHERE nth > allowance OR day IS NULL GROUP BY player, day"""
_WRONG_LADDERS = """SELECT DISTINCT guild, span, first_day FROM (
        SELECT period FROM (
            SELECT period, net, 1 AS players FROM standings JOIN players ON id = player
            WHERE period AND board = 'main' AND NOT hidden UNION ALL SELECT period, net, -players FROM ladder
        ) GROUP BY period, net HAVING sum(players)
    ) JOIN periods ON id = period"""
_BEING_DELETED = f"SELECT guild FROM servers WHERE days_gone >= {DAYS_KEPT}"
_MISSING_ROUNDS = """SELECT guild, table_id, max(number) - count(*) FROM rounds
    GROUP BY guild, table_id HAVING max(number) != count(*)"""


def faults(connection: sqlite3.Connection) -> Iterator[str]:
    """Yield a sentence for each mismatch in a database."""
    try:
        yield from _faults(connection)
    except sqlite3.DatabaseError as error:
        yield f"The file could not be read to its end: {error}."


def _faults(connection: sqlite3.Connection) -> Iterator[str]:
    yield from _file_faults(connection)
    for record in records.every_round(connection):
        if fault := _round_fault(connection, record):
            yield f"Round {record.code}: {fault}"
    # A server that is being deleted loses its rows a batch at a time, so they need not add up.
    being_deleted = {guild for (guild,) in connection.execute(_BEING_DELETED)}
    yield from _by_server(_total_faults(connection), being_deleted)
    yield from _league_faults(connection)
    yield from _by_server([*cups.faults(connection), *night_audit.faults(connection)], being_deleted)
    yield from _table_faults(connection)


def _by_server(found: Iterable[tuple[int, str]], left_out: set[int]) -> Iterator[str]:
    """Put its server's id before each fault, and pass over the faults of the servers that are left out."""
    for guild, fault in found:
        if guild not in left_out:
            yield f"Server {guild}: {fault}"


def _file_faults(connection: sqlite3.Connection) -> Iterator[str]:
    """Yield what SQLite's own checks find."""
    for (verdict,) in connection.execute("PRAGMA integrity_check"):
        if verdict != "ok":
            yield f"The file is damaged: {verdict}."
    for table, _, parent, _ in connection.execute("PRAGMA foreign_key_check"):
        yield f"A row of {table} refers to a row of {parent} that is missing."


def _total_faults(connection: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """Yield a server and a sentence for each game that lacks rounds, and each total that differs from the ledger."""
    for guild, table_id, missing in connection.execute(_MISSING_ROUNDS):
        yield guild, f"game {table_id} lacks {missing} of its rounds."
    for guild, period, board, user, net, rounds in connection.execute(_WRONG_TOTALS):
        fault = (
            f"the total of user {user} on the {board} board for {period or 'all time'} differs from "
            f"the ledger by {signed(net)} counters and {rounds} rounds."
        )
        yield guild, fault


def _league_faults(connection: sqlite3.Connection) -> Iterator[str]:
    """Yield the faults in allowances, in ranks, and in the bounds of periods."""
    for guild, user, day, ranked, allowance in connection.execute(_OVER_THE_ALLOWANCE):
        yield f"Server {guild}: user {user} has {ranked} ranked rounds of {allowance} allowed in the day to {day} UTC."
    for guild, span, first_day in connection.execute(_WRONG_LADDERS):
        yield f"Server {guild}: the ranks of the {span} of {first_day} differ from its totals."
    for guild, span, first_day in connection.execute(_OVERLAPS):
        yield f"Server {guild}: the {span} of {first_day} overlaps the one before."
    for span in (Span.DAY, Span.MONTH):
        for (code,) in connection.execute(_MISFILED.format(span)):
            yield f"Round {code}: it is not in the {span} of its deal."
    for guild, span, first_day in connection.execute(_BADLY_RESCHEDULED):
        yield f"Server {guild}: a change of calendar made the {span} of {first_day} a stub, or repeated its date."


def _table_faults(connection: sqlite3.Connection) -> Iterator[str]:
    for channel, *stored in connection.execute(f"SELECT channel, {snapshots.STORED} FROM tables"):
        try:
            snapshots.decode(*stored)
        except ValueError:
            yield f"The open table in channel {channel} cannot be read."


def count_rounds(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM rounds").fetchone()[0])


def _round_fault(connection: sqlite3.Connection, record: records.RoundRecord) -> str | None:
    """Replay a round against its proof, its stored result and the ledger. Return the first mismatch, if any."""
    try:
        written = record.written
        record.proof.check(written.cards)
        nets = notation.replay(written).nets
        if len(notation.read_manners(record.manners)) != len(written.moves):
            return "its record does not say how each move was made."
    except Refused as refusal:
        return str(refusal)
    except records.UNREADABLE:
        return "its record cannot be read."
    results = ", ".join(str(signed(net)) for net in nets)
    if nets != tuple(seat.net for seat in record.seats):
        return f"it replays to {results}, which is not the result that was stored."
    owed = [] if written.rules.points else _transfers_owed(record)
    if connection.execute(_TRANSFERS, (record.id,)).fetchall() != owed:
        return f"it replays to {results}, which is not what the ledger paid."
    return None


def _transfers_owed(record: records.RoundRecord) -> list[tuple[int, int | None, int | None, int]]:
    """List the spot, payer, payee and amount of each transfer that a round calls for. None stands for the bot."""
    transfers: list[tuple[int, int | None, int | None, int]] = []
    for seat in record.seats:
        if seat.net > 0:
            transfers.append((seat.spot, record.dealer, seat.user, seat.net))
        elif seat.net < 0:
            transfers.append((seat.spot, seat.user, record.dealer, -seat.net))
    return transfers
