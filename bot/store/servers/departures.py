"""This module notices which servers have removed the bot, and in time deletes what was stored of them.

A server that is missing from Discord's list may not have removed the bot. It may have added the commands without the
bot's user, or the host may have started with another application's token. Nor can a date be trusted, since the clock
may be wrong. So the bot counts the days on which it finds itself gone from a server that it was once a member of.

Four columns of `servers` keep that count:

- `member_as` is the application whose user was last seen in the server. It is 0 for whichever application is running,
  and NULL if the bot is not known to have been a member, in which case no days are counted.
- `gone_since` is when the bot is taken to have been removed. It is NULL unless days are being counted.
- `last_found_gone` is when the latest day of the count began.
- `days_gone` is the count. Once it reaches `DAYS_KEPT` the server is due to be deleted, even if the bot comes back.
"""

import json
from collections.abc import Collection

from bot.store.db.database import Database, Transaction, atomic
from bot.store.servers.servers import PERSONAL

DAYS_KEPT = 30
_DAY_SECONDS = 24 * 3600
_ROWS_A_STEP = 250

_HAS_THE_BOT = "guild IN (SELECT value FROM json_each(:present))"
_STOP_COUNTING = "gone_since = NULL, last_found_gone = NULL, days_gone = 0"

_NOTE_MEMBERS = f"""UPDATE servers SET member_as = :application, {_STOP_COUNTING}
    WHERE {_HAS_THE_BOT} AND days_gone < {DAYS_KEPT} AND (member_as IS NOT :application OR gone_since NOT NULL)"""
"""This statement notes that the bot is a member of each server that Discord lists, and stops any count there."""

_KEEP_SERVERS_THAT_PLAY = f"""UPDATE servers SET member_as = NULL, {_STOP_COUNTING}
    WHERE gone_since NOT NULL AND days_gone < {DAYS_KEPT} AND (
        EXISTS (SELECT 1 FROM tables WHERE guild = servers.guild AND dealt_at > gone_since)
        OR EXISTS (
            SELECT 1 FROM periods JOIN rounds ON week = periods.id
            WHERE periods.guild = servers.guild AND span = 'week' AND ends > gone_since AND dealt_at > gone_since
        )
    )"""
"""This statement stops the count where a round has been dealt since the removal, as the commands are still in use."""

_COUNT_A_DAY = f"""UPDATE servers SET
        gone_since = min(coalesce(gone_since, :last_checked_at), :now),
        last_found_gone = :now,
        days_gone = days_gone + iif(:now > last_found_gone, 1, 0)
    WHERE NOT {_HAS_THE_BOT} AND member_as IN (0, :application) AND (
        gone_since IS NULL  -- The server is missing for the first time.
        OR gone_since > :now  -- The clock has been set back to before the removal.
        OR abs(:now - last_found_gone) >= {_DAY_SECONDS}  -- The clock has moved by a day or more, either way.
    )"""
"""This statement starts or advances the count for each missing server that the bot was a member of.

However far the clock has gone forward, only one day is added, and none is added if it has gone back. If it has gone
back to before the removal, the removal is set back with it, so that the next round counts as dealt since.
"""

_DROP_FORGOTTEN_HOLDERS = f"""DELETE FROM role_holders WHERE NOT {_HAS_THE_BOT}
    AND NOT EXISTS (SELECT 1 FROM players WHERE guild = role_holders.guild AND user = role_holders.user)"""
"""A forgotten champion's id is kept only to take their role back, which the bot cannot do in a server it has left."""

_SOME_PERSONAL_ROWS = "{table} WHERE guild = ?1 AND user IN (SELECT user FROM {table} WHERE guild = ?1 LIMIT ?2)"
_DELETING_STEPS = (
    "rounds WHERE id IN (SELECT id FROM rounds WHERE week IN (SELECT id FROM periods WHERE guild = ?1) LIMIT ?2)",
    """standings WHERE (player, period, board)
    IN (SELECT player, period, board FROM standings WHERE guild = ?1 LIMIT ?2)""",
    *(_SOME_PERSONAL_ROWS.format(table=table) for table in PERSONAL),
    "players WHERE id IN (SELECT id FROM players WHERE guild = ?1 LIMIT ?2)",
    "periods WHERE id IN (SELECT id FROM periods WHERE guild = ?1 LIMIT min(?2, 1))",
    "servers WHERE guild = ?1 AND ?2",
)
"""Each step follows `DELETE FROM`, and must use both parameters: ?1 is the server, and ?2 is the size of a batch.

Deleting the server's row would take everything else with it in one long write, so the large tables are emptied first.
Periods go one at a time, since each takes many rows of other tables with it.
"""


@atomic
def note_absences(
    transaction: Transaction, application: int, present: Collection[int], last_checked_at: float, now: float
) -> None:
    """Bring each server's count of days up to date, given the servers in which Discord says the bot is `present`.

    A server that is missing for the first time is taken to have gone just after `last_checked_at`.
    """
    key = {
        "application": application,
        "present": json.dumps(list(present)),
        "last_checked_at": last_checked_at,
        "now": now,
    }
    transaction.execute(_NOTE_MEMBERS, key)
    transaction.execute(_KEEP_SERVERS_THAT_PLAY, key)
    transaction.execute(_COUNT_A_DAY, key)
    transaction.execute(_DROP_FORGOTTEN_HOLDERS, key)


async def note_removal(db: Database, application: int, guild: int, now: float) -> None:
    """Start the count when Discord tells of the bot's removal, so that the very next round counts as dealt since."""
    sql = """UPDATE servers SET member_as = :application, gone_since = :now, last_found_gone = :now, days_gone = 0
        WHERE guild = :guild"""
    await db.write(sql, {"application": application, "now": now, "guild": guild})


async def due(db: Database) -> list[int]:
    """List the servers that are to be deleted."""
    return [guild for (guild,) in await db.read("SELECT guild FROM servers WHERE days_gone >= ?", (DAYS_KEPT,))]


async def delete(db: Database, guild: int) -> None:
    """Delete all that is stored of a server or a conversation, in small batches so that play can go on between them.

    The server is first marked as due, so that a deletion which is interrupted is taken up again.
    """
    await db.write("UPDATE servers SET days_gone = ? WHERE guild = ?", (DAYS_KEPT, guild))
    for step in _DELETING_STEPS:
        while True:
            rows_deleted = await db.write(f"DELETE FROM {step}", (guild, _ROWS_A_STEP))
            if not rows_deleted:
                break
