"""One person's day on the main board, and whether its card has been shown and shared."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.amounts import Counters, Halves, halves
from bot.league.calendar import Span
from bot.league.news import Place
from bot.store.db.database import Database, Transaction, atomic
from bot.store.league import periods, ranks
from bot.store.league.boards import Board
from bot.store.league.periods import Period
from bot.store.servers import servers

_ROUNDS = """SELECT net, blackjack, decisions, stake, pile,
        (SELECT count(*) FROM mistakes WHERE round = seats.round AND spot = seats.spot) AS mistakes
    FROM seats CROSS JOIN rounds ON id = round WHERE player = :player AND rounds.day = :period AND ranked AND NOT void
    ORDER BY round DESC LIMIT :rounds"""
_ME = """SELECT id, name, rounds FROM named_players JOIN standings ON player = id
    WHERE named_players.guild = :guild AND user = :user AND period = :period AND board = :board"""
_NEXT_ABOVE = """SELECT name, net FROM standings JOIN named_players ON id = player
    WHERE standings.guild = :guild AND period = :period AND board = :board AND net > :net AND NOT hidden
    ORDER BY net LIMIT 1"""


class Played(NamedTuple):
    net: Halves
    blackjack: bool


class Rival(NamedTuple):
    name: str
    net: Halves


@dataclass(frozen=True, slots=True)
class DayCard:
    day: Period
    name: str
    place: Place
    rounds: list[Played]
    accuracy: float | None
    week: Place | None
    above: Rival | None
    """On the week's board."""
    larger_stake: Counters | None
    """This is the largest stake, if they chose less in every round."""


async def of(db: Database, day: Period, user: int, now: float) -> DayCard | None:
    """None for someone who is not on its board."""
    key = Board(day).key(user=user)
    place, me = await _place(db, day, user), await db.read(_ME, key)
    if not (place and me):
        return None
    rounds = (await db.read(_ROUNDS, key | {"player": me[0].id, "rounds": me[0].rounds}))[::-1]
    decisions = sum(one.decisions for one in rounds)
    accuracy = 1 - sum(one.mistakes for one in rounds) / decisions if decisions else None
    week = periods.around(db, day.guild, Span.WEEK, min(now, day.ends - 1))
    in_week = await _place(db, week, user)
    above = (
        next(map(Rival._make, await db.read(_NEXT_ABOVE, Board(week).key(net=in_week.net))), None) if in_week else None
    )
    played = [Played(one.net, one.blackjack) for one in rounds]
    largest = servers.settings(db, day.guild).ranking.limits.max_stake
    could_afford_it = any(one.pile >= halves(largest) for one in rounds)
    chose_less = could_afford_it and all(one.stake < halves(largest) for one in rounds)
    return DayCard(day, me[0].name, place, played, accuracy, in_week, above, largest if chose_less else None)


def was_shown(db: Database, day: Period, user: int) -> bool:
    return bool(
        db.read_by_key(
            "SELECT 1 FROM day_cards WHERE guild = ? AND user = ? AND day = ?", (day.guild, user, day.starts)
        )
    )


@atomic
def note_shown(transaction: Transaction, day: Period, user: int) -> bool:
    """False if it had been."""
    servers.enrol(transaction, day.guild)
    sql = "INSERT OR IGNORE INTO day_cards (guild, user, day) VALUES (?, ?, ?)"
    return bool(transaction.execute(sql, (day.guild, user, day.starts)).rowcount)


async def note_told_of_stakes(db: Database, day: Period, user: int) -> bool:
    """Note that this day's card says what small stakes cost, and return False if an earlier one has."""
    sql = """UPDATE day_cards SET told_of_stakes = 1 WHERE guild = ?1 AND user = ?2 AND day = ?3
        AND NOT EXISTS (SELECT 1 FROM day_cards WHERE guild = ?1 AND user = ?2 AND told_of_stakes)"""
    return bool(await db.write(sql, (day.guild, user, day.starts)))


async def note_shared(db: Database, day: Period, user: int, *, shared: bool) -> bool:
    """False if that was so already."""
    sql = """INSERT INTO day_cards (guild, user, day, shared) VALUES (?, ?, ?, ?4)
        ON CONFLICT DO UPDATE SET shared = ?4 WHERE shared != ?4"""
    return bool(await db.write(sql, (day.guild, user, day.starts, shared)))


async def _place(db: Database, period: Period, user: int) -> Place | None:
    return next(map(Place._make, await db.read(ranks.PLACE, Board(period).key(user=user))), None)
