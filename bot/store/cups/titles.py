"""Who holds each cup's title, and taking one away."""

from itertools import groupby
from typing import NamedTuple

from bot.store.db.database import Database


class CupTitle(NamedTuple):
    cup: int
    called_at: float
    entrants: int
    champions: dict[int, str]
    """Their names, by user."""


async def won(db: Database, guild: int, *, void: bool = False) -> list[CupTitle]:
    """List a server's titles that stand, or else those that are void. The latest comes first."""
    sql = """SELECT cups.id, called_at, (SELECT count(*) FROM entrants WHERE cup = cups.id) AS entrants, user, name
        FROM cups JOIN entrants ON cup = cups.id JOIN named_players ON named_players.id = player
        WHERE cups.guild = ? AND titled AND void = ? ORDER BY called_at DESC, cups.id, entrants.rowid"""
    by_cup = groupby(await db.read(sql, (guild, void)), lambda row: row[:3])
    return [
        CupTitle(cup, called_at, entrants, {row.user: row.name for row in rows})
        for (cup, called_at, entrants), rows in by_cup
    ]


def last_holders(db: Database, guild: int) -> list[str]:
    """Name those who hold a server's latest title, but for any who are forgotten or off the leaderboard."""
    sql = """SELECT name FROM entrants JOIN named_players ON id = player WHERE titled AND NOT hidden AND cup = (
        SELECT id FROM cups WHERE guild = ? AND NOT void
        AND EXISTS (SELECT 1 FROM entrants WHERE cup = cups.id AND titled) ORDER BY called_at DESC LIMIT 1
    )"""
    return [name for (name,) in db.read_by_key(sql, (guild,))]


async def count(db: Database, guild: int, user: int) -> int:
    sql = """SELECT count(*) FROM entrants JOIN cups ON id = cup
        WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?) AND titled AND NOT void"""
    ((titles,),) = await db.read(sql, (guild, user))
    return int(titles)


async def set_void(db: Database, title: CupTitle, *, void: bool) -> None:
    await db.write("UPDATE cups SET void = ? WHERE id = ?", (void, title.cup))
