"""This module reads a player's record, which covers every round that they played for counters against the bot."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.amounts import Halves
from bot.store.db.database import Database

CURVE_POINTS = 200
MY_SEATS = "player = (SELECT id FROM players WHERE guild = :guild AND user = :user)"
"""This SQL condition picks all the seats of `:user` in `:guild`."""
MINE = f"{MY_SEATS} AND counted"
"""This SQL condition picks the seats of that user that count in their record."""


class Point(NamedTuple):
    """A point is a player's running total after this many rounds."""

    rounds: int
    net: Halves
    at: float


@dataclass(frozen=True, slots=True)
class Record:
    rounds: int
    won: int
    lost: int
    net: Halves
    blackjacks: int
    best_round: Halves
    curve: list[Point]
    """The curve has the running total after the first round, after the last, and at even steps between."""


async def record(db: Database, guild: int, user: int) -> Record | None:
    """Return someone's record in a server, or None if they have no round that counts."""
    key = {"guild": guild, "user": user}
    ((rounds, won, lost, net, blackjacks, best),) = await db.read(
        f"""SELECT count(*), sum(net > 0), sum(net < 0), sum(net), sum(blackjack), max(net)
        FROM seats WHERE {MINE}""",
        key,
    )
    if not rounds:
        return None
    curve = await db.read(
        f"""SELECT number, total, (SELECT ended_at FROM rounds WHERE id = round) FROM (
            SELECT round, row_number() OVER so_far AS number, sum(net) OVER so_far AS total
            FROM seats WHERE {MINE} WINDOW so_far AS (ORDER BY round)
        ) WHERE number % :step = 0 OR number IN (1, :rounds)""",
        key | {"step": rounds // CURVE_POINTS + 1, "rounds": rounds},
    )
    return Record(rounds, won, lost, net, blackjacks, best, list(map(Point._make, curve)))
