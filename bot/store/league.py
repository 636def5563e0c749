"""The end of a week: closing it, what there is to say of it, and who should wear the champion's role."""

from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from bot.store import servers, weeks
from bot.store.boards import HIDDEN, MAIN, Board
from bot.store.database import Database
from bot.store.weeks import Week

CHAMPION_ROUNDS = 10

_NAME_CHAMPIONS = f"""INSERT INTO champions (player, week)
    WITH eligible AS (
        SELECT player, net FROM standings WHERE guild = :guild AND week = :week AND board = :board
        AND rounds >= {CHAMPION_ROUNDS} AND net > 0 AND player NOT IN ({HIDDEN})
    )
    SELECT player, :week FROM eligible WHERE net = (SELECT max(net) FROM eligible)"""
_RESULTS = f"""WITH results AS (
    SELECT player, round, net, blackjack
    FROM rounds JOIN seats ON round = rounds.id JOIN rule_sets ON rule_sets.id = rule_set
    WHERE week = :week AND counted AND iif(:board = '{MAIN}', ranked, name = :board) AND player NOT IN ({HIDDEN})
)"""
_FEATS = (
    "SELECT player, max(net) AS feat FROM results GROUP BY player",
    # Wins with the same number of losses before them are one run. A push does not break it.
    """SELECT player, max(wins) AS feat FROM (
        SELECT player, sum(net > 0) AS wins
        FROM (SELECT player, net, sum(net < 0) OVER (PARTITION BY player ORDER BY round) AS losses FROM results)
        GROUP BY player, losses
    ) GROUP BY player""",
    "SELECT player, sum(blackjack) AS feat FROM results GROUP BY player",
)


class Feat(NamedTuple):
    names: list[str]
    amount: int


@dataclass(frozen=True, slots=True)
class Highlights:
    best_round: Feat | None
    longest_run: Feat | None
    most_blackjacks: Feat | None


class Title(NamedTuple):
    week: Week
    names: list[str]
    net: int


class Crown(NamedTuple):
    user: int
    role: int


class Attempt(NamedTuple):
    """Where an announcement that may or may not have landed is to be looked for."""

    channel: int
    after_message: int


async def close_due_weeks(db: Database, now: float) -> None:
    """Each closes in one transaction: its champions are named, and its notes on forgotten people are deleted."""
    for week in await _weeks(db, "state = 'open' AND ends <= ?", now):
        key = Board(week.guild, week).key(now=now)
        async with db.transaction() as transaction:
            closed = await transaction.execute(
                "UPDATE weeks SET state = 'closed' WHERE id = :week AND state = 'open' AND ends <= :now", key
            )
            if not closed:
                continue
            await transaction.execute(_NAME_CHAMPIONS, key)
            await transaction.execute("DELETE FROM benched WHERE week = :week", key)
            await servers.recrown(transaction, week.guild)


async def unannounced(db: Database) -> dict[int, list[Week]]:
    """By server, oldest first."""
    return {
        guild: list(found) for guild, found in groupby(await _weeks(db, "state = 'closed'"), lambda week: week.guild)
    }


async def attempted(db: Database, week: Week) -> Attempt | None:
    found = await db.read("SELECT posted_in, posted_after FROM weeks WHERE id = ? AND posted_in", (week.id,))
    return Attempt(*found[0]) if found else None


async def note_attempt(db: Database, week: Week, attempt: Attempt) -> None:
    await db.write("UPDATE weeks SET posted_in = ?, posted_after = ? WHERE id = ?", (*attempt, week.id))


async def finish(db: Database, week: Week, trouble: str | None = None) -> None:
    await db.write("UPDATE weeks SET state = 'done', trouble = ? WHERE id = ?", (trouble, week.id))


async def last_trouble(db: Database, guild: int) -> str | None:
    """Why the last finished week was not announced."""
    sql = "SELECT trouble FROM weeks WHERE guild = ? AND state = 'done' ORDER BY starts DESC LIMIT 1"
    return next((trouble for (trouble,) in await db.read(sql, (guild,))), None)


async def busiest_channels(db: Database, week: Week) -> list[int]:
    sql = "SELECT channel FROM rounds WHERE week = ? GROUP BY channel ORDER BY count(*) DESC, min(id) LIMIT 25"
    return [channel for (channel,) in await db.read(sql, (week.id,))]


async def highlights(db: Database, board: Board) -> Highlights:
    async def best(feats: str) -> Feat | None:
        sql = f"""{_RESULTS}, feats AS ({feats}) SELECT name, feat FROM feats JOIN players ON id = player
            WHERE feat > 0 AND feat = (SELECT max(feat) FROM feats) ORDER BY id"""
        found = await db.read(sql, board.key())
        return Feat([name for name, _ in found], found[0][1]) if found else None

    return Highlights(*[await best(feats) for feats in _FEATS])


async def titles(db: Database, guild: int) -> list[Title]:
    """Every week that had a champion, latest first."""
    sql = f"""SELECT {weeks.COLUMNS}, name, net FROM weeks JOIN champions ON champions.week = weeks.id
        JOIN players ON players.id = champions.player
        JOIN standings ON standings.player = players.id AND standings.week = weeks.id AND board = '{MAIN}'
        WHERE weeks.guild = ? ORDER BY starts DESC, players.id"""
    by_week = groupby(await db.read(sql, (guild,)), lambda row: (Week(*row[:-2]), row[-1]))
    return [Title(week, [row[-2] for row in found], net) for (week, net), found in by_week]


async def crowns_due(db: Database) -> dict[int, int]:
    """By server, the changes since its champion's role was last put right."""
    return dict(await db.read("SELECT guild, crowns_due FROM servers WHERE crowns_due"))


async def crowned(db: Database, guild: int, changes: int, *, refused: bool) -> None:
    """So many changes have been seen to. Any that came meanwhile are still due."""
    sql = "UPDATE servers SET crowns_due = crowns_due - ?, crown_refused = ? WHERE guild = ?"
    await db.write(sql, (changes, refused, guild))


async def crown_refused(db: Database, guild: int) -> bool:
    return bool(await db.read("SELECT 1 FROM servers WHERE guild = ? AND crown_refused", (guild,)))


async def retry_refused_crown(db: Database, guild: int) -> None:
    await db.write(
        "UPDATE servers SET crowns_due = crowns_due + crown_refused, crown_refused = 0 WHERE guild = ?", (guild,)
    )


async def reigning(db: Database, guild: int) -> list[int]:
    """The champions of the last closed week that had play."""
    sql = """SELECT user FROM champions JOIN players ON id = player WHERE NOT hidden AND week = (
        SELECT id FROM weeks WHERE guild = ?1 AND state != 'open'
        AND EXISTS (SELECT 1 FROM standings WHERE guild = ?1 AND week = weeks.id) ORDER BY starts DESC LIMIT 1)"""
    return [user for (user,) in await db.read(sql, (guild,))]


async def crowns(db: Database, guild: int) -> set[Crown]:
    return set(map(Crown._make, await db.read("SELECT user, role FROM crowns WHERE guild = ?", (guild,))))


async def add_crown(db: Database, guild: int, crown: Crown) -> None:
    await db.write("INSERT OR IGNORE INTO crowns VALUES (?, ?, ?)", (guild, *crown))


async def remove_crown(db: Database, guild: int, crown: Crown) -> None:
    await db.write("DELETE FROM crowns WHERE guild = ? AND user = ? AND role = ?", (guild, *crown))


async def _weeks(db: Database, condition: str, *parameters: float) -> list[Week]:
    sql = f"SELECT {weeks.COLUMNS} FROM weeks WHERE state != 'done' AND {condition}"
    return sorted(map(Week._make, await db.read(sql, parameters)), key=lambda week: (week.guild, week.starts))
