"""This module reads who holds each cup's title, and takes a title away or gives it back."""

from typing import NamedTuple

from bot.store.db.database import Database


class CupTitle(NamedTuple):
    cup: int
    called_at: float
    entrants: int
    champions: dict[int, str]
    """The champions' names are keyed by user."""


async def won(db: Database, guild: int, *, void: bool = False) -> list[CupTitle]:
    """List a server's cup titles that stand or, if `void` is set, those that are void. The latest comes first."""
    sql = """SELECT cups.id, called_at, (SELECT count(*) FROM entrants WHERE cup = cups.id) AS entrants, user, name
        FROM cups JOIN entrants ON cup = cups.id JOIN named_players ON named_players.id = player
        WHERE cups.guild = ? AND titled AND void = ? ORDER BY called_at DESC, cups.id, entrants.rowid"""
    titles: dict[int, CupTitle] = {}
    for cup, called_at, entrants, user, name in await db.read(sql, (guild, void)):
        title = titles.setdefault(cup, CupTitle(cup, called_at, entrants, {}))
        title.champions[user] = name
    return list(titles.values())


def last_holders(db: Database, guild: int) -> list[str]:
    """Name those who hold a server's latest title, but for any who are forgotten or off the leaderboard."""
    sql = """SELECT name FROM entrants JOIN named_players ON id = player WHERE titled AND NOT hidden AND cup = (
        SELECT id FROM cups WHERE guild = ? AND NOT void
        AND EXISTS (SELECT 1 FROM entrants WHERE cup = cups.id AND titled) ORDER BY called_at DESC LIMIT 1
    )"""
    return [name for (name,) in db.read_by_key(sql, (guild,))]


async def count(db: Database, guild: int, user: int) -> int:
    """Count the cup titles that someone holds."""
    sql = """SELECT count(*) FROM entrants JOIN cups ON id = cup
        WHERE player = (SELECT id FROM players WHERE guild = ? AND user = ?) AND titled AND NOT void"""
    ((titles,),) = await db.read(sql, (guild, user))
    return int(titles)


async def set_void(db: Database, title: CupTitle, *, void: bool) -> None:
    await db.write("UPDATE cups SET void = ? WHERE id = ?", (void, title.cup))
