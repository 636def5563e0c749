"""Taking someone off the boards, and forgetting someone."""

from bot.engine.shoe import digest
from bot.store import servers, weeks
from bot.store.database import Database


def mark(guild: int, user: int) -> str:
    return digest(f"removed:{guild}:{user}")


async def set_removed(db: Database, guild: int, user: int, name: str, *, removed: bool) -> bool:
    """Hide or show someone on every board. Their rounds are counted all the while. False if nothing changed."""
    async with db.transaction() as transaction:
        await servers.settings_within(transaction, guild)
        sql = (
            "INSERT OR IGNORE INTO removals VALUES (?, ?)"
            if removed
            else "DELETE FROM removals WHERE (guild, mark) = (?, ?)"
        )
        if not await transaction.execute(sql, (guild, mark(guild, user))):
            return False
        if removed:
            await transaction.execute(
                "INSERT OR IGNORE INTO players (guild, user, name) VALUES (?, ?, ?)", (guild, user, name)
            )
        await transaction.execute("UPDATE players SET hidden = ? WHERE guild = ? AND user = ?", (removed, guild, user))
        await servers.recrown(transaction, guild)
    return True


async def is_removed(db: Database, guild: int, user: int) -> bool:
    return bool(await db.read("SELECT 1 FROM removals WHERE guild = ? AND mark = ?", (guild, mark(guild, user))))


async def removed(db: Database, guild: int) -> list[str]:
    """Their names, with those who have since been forgotten last and nameless."""
    named = await db.read("SELECT name FROM players WHERE guild = ? AND hidden AND user > 0 ORDER BY name", (guild,))
    ((everyone,),) = await db.read("SELECT count(*) FROM removals WHERE guild = ?", (guild,))
    return [*(name for (name,) in named), *[""] * (everyone - len(named))]


async def is_known(db: Database, guild: int, user: int) -> bool:
    """Whether the server stores their id anywhere but in an open table."""
    sql = """SELECT 1 FROM players WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM crowns WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM benched JOIN weeks ON id = week WHERE guild = :guild AND user = :user
        UNION ALL SELECT 1 FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)"""
    return bool(await db.read(sql, {"guild": guild, "user": user}))


async def forget(db: Database, guild: int, user: int, now: float) -> weeks.Week:
    """Cut every tie between a person and their rounds, which stay. Returns the week that they sit out."""
    key = {"guild": guild, "user": user}
    async with db.transaction() as transaction:
        week = await weeks.current(transaction, guild, now)
        await transaction.execute("INSERT OR IGNORE INTO benched VALUES (?, ?)", (week.id, user))
        for sql in (
            "UPDATE players SET user = -id, name = '', hidden = 1 WHERE guild = :guild AND user = :user",
            "DELETE FROM crowns WHERE guild = :guild AND user = :user",
            "DELETE FROM unreadable_tables WHERE guild = :guild AND instr(snapshot, :user)",
        ):
            await transaction.execute(sql, key)
    await db.wipe_log()
    return week


async def benched(db: Database, week: weeks.Week, user: int) -> bool:
    return bool(await db.read("SELECT 1 FROM benched WHERE week = ? AND user = ?", (week.id, user)))
