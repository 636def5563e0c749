"""Servers that have removed the bot, and deleting what was stored of them.

Being missing from Discord's list is not enough: so is a server that added the commands without the bot's user, and so
is every server if the host starts with another application's token. Nor is a date enough: the clock may be wrong.
"""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers.servers import PERSONAL

DAYS_KEPT = 30
"""Separate days on which the running bot found the server gone, since it was last used there."""
_ROWS_A_STEP = 250
_AMONG = "guild IN (SELECT value FROM json_each(:{}))"
_PRESENT = _AMONG.format("present")
_BACK = "UPDATE servers SET removed_at = NULL, days_gone = 0, member_as = {} WHERE days_gone < :kept AND "
_NOTES = (
    _BACK.format(":application") + f"{_PRESENT} AND (member_as IS NOT :application OR removed_at IS NOT NULL)",
    _BACK.format("NULL") + f"NOT {_PRESENT} AND member_as NOT NULL AND {_AMONG.format('installed')}",
    _BACK.format("member_as") + f"removed_at NOT NULL AND {_AMONG.format('used')}",
    f"""UPDATE servers SET days_gone = days_gone + coalesce(:now > removed_at, 0), removed_at = :now
    WHERE NOT {_PRESENT} AND member_as IN (0, :application) AND coalesce(abs(:now - removed_at) >= 86400, TRUE)""",
)
_STEPS = (
    "rounds WHERE id IN (SELECT id FROM rounds WHERE week IN (SELECT id FROM periods WHERE guild = ?1) LIMIT ?2)",
    """standings WHERE (player, period, board)
    IN (SELECT player, period, board FROM standings WHERE guild = ?1 LIMIT ?2)""",
    *(
        f"{table} WHERE guild = ?1 AND user IN (SELECT user FROM {table} WHERE guild = ?1 LIMIT ?2)"
        for table in PERSONAL
    ),
    "players WHERE id IN (SELECT id FROM players WHERE guild = ?1 LIMIT ?2)",
    "periods WHERE id IN (SELECT id FROM periods WHERE guild = ?1 LIMIT min(?2, 1))",
    "servers WHERE guild = ?1 AND ?2",
)


class Use(NamedTuple):
    guild: int
    installed: bool
    """Whether the server has added the commands. If not, a member brought them, which only puts its deletion off."""


@atomic
def note(
    transaction: Transaction, application: int, present: Collection[int], uses: Collection[Use], now: float
) -> None:
    """Given the servers that Discord lists for the bot's user, and the uses since the last look."""
    key: dict[str, object] = {"application": application, "now": now, "kept": DAYS_KEPT}
    key["present"], key["used"] = json.dumps(list(present)), json.dumps([use.guild for use in uses])
    key["installed"] = json.dumps([use.guild for use in uses if use.installed])
    for sql in _NOTES:
        transaction.execute(sql, key)


async def note_removal(db: Database, application: int, guild: int) -> None:
    """Discord has said so, perhaps of a server that was never looked at while the bot was in it."""
    await db.write("UPDATE servers SET member_as = ? WHERE guild = ?", (application, guild))


async def due(db: Database) -> list[int]:
    return [guild for (guild,) in await db.read("SELECT guild FROM servers WHERE days_gone >= ?", (DAYS_KEPT,))]


async def delete(db: Database, guild: int) -> None:
    """In small steps, between which others write. One that is interrupted is still due."""
    for step in _STEPS:
        while await db.write(f"DELETE FROM {step}", (guild, _ROWS_A_STEP)):
            pass
