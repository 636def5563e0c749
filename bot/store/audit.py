"""Checking that everything in a database agrees with everything else."""

import sqlite3
from collections.abc import Iterator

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
# Worked out afresh from the ledger, by another road than the one that keeps the totals.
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
# The shortest day or week that a change can leave is half of one, less the hour that summer time may take.
_BADLY_RESCHEDULED = """SELECT guild, span, first_day FROM periods AS own WHERE rescheduled AND (
        ends - starts < iif(span = 'day', 11, 83) * 3600 OR EXISTS (
            SELECT 1 FROM periods WHERE guild = own.guild AND span = own.span AND starts = own.ends
            AND first_day <= own.first_day
        )
    )"""
# In order of allowance, since a limit can change in a day and rounds can settle in another order than they were dealt.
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
    """A sentence for each mismatch."""
    try:
        yield from _faults(connection)
    except sqlite3.DatabaseError as error:
        yield f"The file could not be read to its end: {error}."


def _faults(connection: sqlite3.Connection) -> Iterator[str]:
    for (verdict,) in connection.execute("PRAGMA integrity_check"):
        if verdict != "ok":
            yield f"The file is damaged: {verdict}."
    for table, _, parent, _ in connection.execute("PRAGMA foreign_key_check"):
        yield f"A row of {table} refers to a row of {parent} that is missing."
    for record in records.every_round(connection):
        if fault := _round_fault(connection, record):
            yield f"Round {record.code}: {fault}"
    going = {guild for (guild,) in connection.execute(_BEING_DELETED)}
    for guild, table_id, missing in (row for row in connection.execute(_MISSING_ROUNDS) if row[0] not in going):
        yield f"Server {guild}: game {table_id} lacks {missing} of its rounds."
    for guild, period, board, user, net, rounds in (
        row for row in connection.execute(_WRONG_TOTALS) if row[0] not in going
    ):
        yield (
            f"Server {guild}: the total of user {user} on the {board} board for {period or 'all time'} differs from "
            f"the ledger by {signed(net)} counters and {rounds} rounds."
        )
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
    for guild, fault in (*cups.faults(connection), *night_audit.faults(connection)):
        if guild not in going:
            yield f"Server {guild}: {fault}"
    for channel, *stored in connection.execute(f"SELECT channel, {snapshots.STORED} FROM tables"):
        try:
            snapshots.decode(*stored)
        except ValueError:
            yield f"The open table in channel {channel} cannot be read."


def count_rounds(connection: sqlite3.Connection) -> int:
    return int(connection.execute("SELECT count(*) FROM rounds").fetchone()[0])


def _round_fault(connection: sqlite3.Connection, record: records.RoundRecord) -> str | None:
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
    owed = [
        (seat.spot, *((record.dealer, seat.user) if seat.net > 0 else (seat.user, record.dealer)), abs(seat.net))
        for seat in record.seats
        if seat.net and not written.rules.points
    ]
    if connection.execute(_TRANSFERS, (record.id,)).fetchall() != owed:
        return f"it replays to {results}, which is not what the ledger paid."
    return None
