"""Servers that have removed the bot, and deleting what was stored of them.

Being missing from Discord's list is not enough: so is a server that added the commands without the bot's user, and so
is every server if the host starts with another application's token. Nor is a date enough, since the clock may be
wrong. So the bot counts the days on which it finds a server gone that it was once a member of.
"""

import json
from collections.abc import Collection

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers.servers import PERSONAL

DAYS_KEPT = 30
_ROWS_A_STEP = 250
_HAS_THE_BOT = "guild IN (SELECT value FROM json_each(:present))"
_NOT_GONE = "gone_since = NULL, last_found_gone = NULL, days_gone = 0"
_NOTE_MEMBERS = f"""UPDATE servers SET member_as = :application, {_NOT_GONE}
    WHERE {_HAS_THE_BOT} AND days_gone < {DAYS_KEPT} AND (member_as IS NOT :application OR gone_since NOT NULL)"""
_KEEP_THOSE_THAT_PLAY = f"""UPDATE servers SET member_as = NULL, {_NOT_GONE}
    WHERE gone_since NOT NULL AND days_gone < {DAYS_KEPT} AND (
        EXISTS (SELECT 1 FROM tables WHERE guild = servers.guild AND dealt_at > gone_since)
        OR EXISTS (
            SELECT 1 FROM periods JOIN rounds ON week = periods.id
            WHERE periods.guild = servers.guild AND span = 'week' AND ends > gone_since AND dealt_at > gone_since
        )
    )"""
# If the clock has been set back, the removal is set back with it, so that the next round is dealt after it.
_COUNT_A_DAY = f"""UPDATE servers SET gone_since = min(coalesce(gone_since, :last_checked_at), :now),
        last_found_gone = :now, days_gone = days_gone + coalesce(:now > last_found_gone, 0)
    WHERE NOT {_HAS_THE_BOT} AND member_as IN (0, :application)
    AND (gone_since IS NULL OR gone_since > :now OR abs(:now - last_found_gone) >= 86400)"""
_DROP_FORGOTTEN_HOLDERS = f"""DELETE FROM role_holders WHERE NOT {_HAS_THE_BOT}
    AND NOT EXISTS (SELECT 1 FROM players WHERE guild = role_holders.guild AND user = role_holders.user)"""
_DELETING_STEPS = (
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


@atomic
def note_absences(
    transaction: Transaction, application: int, present: Collection[int], last_checked_at: float, now: float
) -> None:
    """Compare the stored servers with those that Discord lists for the bot's user.

    A server that is missing for the first time is taken to have gone just after the `last_checked_at`.
    """
    key = {
        "application": application,
        "present": json.dumps(list(present)),
        "last_checked_at": last_checked_at,
        "now": now,
    }
    for sql in (_NOTE_MEMBERS, _KEEP_THOSE_THAT_PLAY, _COUNT_A_DAY, _DROP_FORGOTTEN_HOLDERS):
        transaction.execute(sql, key)


async def note_removal(db: Database, application: int, guild: int, now: float) -> None:
    """Note that Discord has just told of the bot's removal, so that the very next round counts as dealt since."""
    sql = "UPDATE servers SET member_as = ?1, gone_since = ?2, last_found_gone = ?2, days_gone = 0 WHERE guild = ?3"
    await db.write(sql, (application, now, guild))


async def due(db: Database) -> list[int]:
    """List the servers that are to be deleted."""
    return [guild for (guild,) in await db.read("SELECT guild FROM servers WHERE days_gone >= ?", (DAYS_KEPT,))]


async def delete(db: Database, guild: int) -> None:
    """Delete a server or a conversation in small steps, between which others write. If interrupted, it stays due."""
    await db.write("UPDATE servers SET days_gone = ? WHERE guild = ?", (DAYS_KEPT, guild))
    for step in _DELETING_STEPS:
        while await db.write(f"DELETE FROM {step}", (guild, _ROWS_A_STEP)):
            pass
