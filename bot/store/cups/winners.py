"""Who has won each cup, and checking that against its rounds."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from bot.engine.cup.state import HANDS, code_of
from bot.engine.rules import MOST_SEATS
from bot.store.db.database import Database

# From the ledger, by another road than the cup's own rules.
_WRONG_WINNERS = f"""
    WITH scores AS (
        SELECT cups.id AS cup, cups.heat AS heats, entrants.player, lot, finalist, withdrawn, won,
            min({MOST_SEATS}, (count(*) OVER (PARTITION BY cups.id) + 1) / 2) AS places,
            2 * json_extract(terms, '$.limits.min_stake') AS least
        FROM cups JOIN entrants ON cup = cups.id WHERE stage = 'won'
    ), hands AS (
        SELECT cup, heat, player, coalesce(iif(payee = player, amount, -amount), 0) AS net
        FROM rounds JOIN seats ON seats.round = rounds.id LEFT JOIN ledger USING (round, spot) WHERE cup NOT NULL
    ), totals AS (
        SELECT scores.*, total(net) FILTER (WHERE NOT heat) AS final, count(*) FILTER (WHERE heat) AS played,
            total(net + least) FILTER (WHERE heat) - 2 * {HANDS} * least AS both_heats,
            total(net + least) FILTER (WHERE heat = 2) - {HANDS} * least AS second_heat
        FROM scores LEFT JOIN hands USING (cup, player) GROUP BY cup, player
    ), seeded AS (
        SELECT *, (heats > 0) * row_number() OVER (PARTITION BY cup ORDER BY both_heats DESC, second_heat DESC, lot)
            AS seed
        FROM totals WHERE (played OR NOT heats) AND (finalist OR NOT withdrawn)
    ), derived AS (
        SELECT cup, player, rank() OVER (PARTITION BY cup ORDER BY final DESC, seed) = 1 AS won
        FROM seeded WHERE seed <= places AND NOT withdrawn
    )
    SELECT DISTINCT guild, cup FROM scores JOIN cups ON id = cup LEFT JOIN derived USING (cup, player)
    WHERE scores.won != coalesce(derived.won, 0)"""


class WonCup(NamedTuple):
    called_at: float
    entrants: int
    champions: dict[int, str]
    """Their names, by user."""


async def won(db: Database, guild: int) -> list[WonCup]:
    """Latest first."""
    sql = """SELECT cups.id, called_at, (SELECT count(*) FROM entrants WHERE cup = cups.id) AS entrants, user, name
        FROM cups JOIN entrants ON cup = cups.id JOIN named_players ON named_players.id = player
        WHERE cups.guild = ? AND won ORDER BY called_at DESC, cups.id, entrants.rowid"""
    by_cup = groupby(await db.read(sql, (guild,)), lambda row: row[:3])
    return [WonCup(at, entrants, {row.user: row.name for row in rows}) for (_, at, entrants), rows in by_cup]


def wrong(connection: sqlite3.Connection) -> Iterator[tuple[int, str]]:
    """The server and the code of each cup whose rounds give another winner than the one stored."""
    return ((guild, code_of(cup)) for guild, cup in connection.execute(_WRONG_WINNERS))
