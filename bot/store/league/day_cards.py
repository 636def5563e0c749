"""This module reads the card that sums up one person's ranked day, and stores whether it was shown and shared."""

from dataclasses import dataclass
from typing import Any, NamedTuple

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
_PLAYER = """SELECT id, name, rounds FROM named_players JOIN standings ON player = id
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
    """This is the player's place on the week's main board."""
    above: Rival | None
    """The rival is the next player up on the week's main board."""
    larger_stake: Counters | None
    """This is the largest stake allowed, if the player could afford it but chose less in every round."""


async def of(db: Database, day: Period, user: int, now: float) -> DayCard | None:
    """Return someone's card for a day, or None if they are not on that day's main board."""
    key = Board(day).key(user=user)
    place = await _place(db, day, user)
    found = await db.read(_PLAYER, key)
    if not (place and found):
        return None
    player = found[0]
    latest_first = await db.read(_ROUNDS, key | {"player": player.id, "rounds": player.rounds})
    seats = latest_first[::-1]
    week = periods.around(db, day.guild, Span.WEEK, min(now, day.ends - 1))
    place_in_week = await _place(db, week, user)
    rival = await _next_above(db, week, place_in_week.net) if place_in_week else None
    largest_stake = servers.settings(db, day.guild).ranking.limits.max_stake
    return DayCard(
        day=day,
        name=player.name,
        place=place,
        rounds=[Played(seat.net, seat.blackjack) for seat in seats],
        accuracy=_accuracy(seats),
        week=place_in_week,
        above=rival,
        larger_stake=largest_stake if _chose_less_than(largest_stake, seats) else None,
    )


def was_shown(db: Database, day: Period, user: int) -> bool:
    sql = "SELECT 1 FROM day_cards WHERE guild = ? AND user = ? AND day = ?"
    return bool(db.read_by_key(sql, (day.guild, user, day.starts)))


@atomic
def note_shown(transaction: Transaction, day: Period, user: int) -> bool:
    """Note that someone has been shown their card for a day, and return False if that was noted already."""
    servers.enrol(transaction, day.guild)
    sql = "INSERT OR IGNORE INTO day_cards (guild, user, day) VALUES (?, ?, ?)"
    return bool(transaction.execute(sql, (day.guild, user, day.starts)).rowcount)


async def note_told_of_stakes(db: Database, day: Period, user: int) -> bool:
    """Note that this day's card says what small stakes cost. Return False, and note nothing, if a card has already."""
    sql = """UPDATE day_cards SET told_of_stakes = 1 WHERE guild = ?1 AND user = ?2 AND day = ?3
        AND NOT EXISTS (SELECT 1 FROM day_cards WHERE guild = ?1 AND user = ?2 AND told_of_stakes)"""
    return bool(await db.write(sql, (day.guild, user, day.starts)))


async def note_shared(db: Database, day: Period, user: int, *, shared: bool) -> bool:
    """Note whether someone's card for a day has been shared, and return False if that changes nothing."""
    sql = """INSERT INTO day_cards (guild, user, day, shared) VALUES (?, ?, ?, ?4)
        ON CONFLICT DO UPDATE SET shared = ?4 WHERE shared != ?4"""
    return bool(await db.write(sql, (day.guild, user, day.starts, shared)))


async def _place(db: Database, period: Period, user: int) -> Place | None:
    """Return someone's place on a period's main board, or None if they are not on it."""
    found = await db.read(ranks.PLACE, Board(period).key(user=user))
    return Place(*found[0]) if found else None


async def _next_above(db: Database, week: Period, net: Halves) -> Rival | None:
    """Return the player with the lowest score above this net on a week's main board, if there is such a player."""
    found = await db.read(_NEXT_ABOVE, Board(week).key(net=net))
    return Rival(*found[0]) if found else None


def _accuracy(seats: list[Any]) -> float | None:
    """Return the share of graded decisions that were right, or None if there were no such decisions."""
    decisions: int = sum(seat.decisions for seat in seats)
    mistakes: int = sum(seat.mistakes for seat in seats)
    return 1 - mistakes / decisions if decisions else None


def _chose_less_than(stake: Counters, seats: list[Any]) -> bool:
    """Tell whether a player staked less than this in every round, although in some round they could afford it."""
    could_afford_it = any(seat.pile >= halves(stake) for seat in seats)
    return could_afford_it and all(seat.stake < halves(stake) for seat in seats)
