"""Whether this league was begun afresh, and has yet to find out if the old one is still running elsewhere."""

from bot.store.db.database import Database


def is_possible(db: Database) -> bool:
    return bool(db.read_by_key("SELECT 1 FROM this_file WHERE may_have_a_rival"))


async def note_possible(db: Database, *, possible: bool) -> None:
    await db.write("UPDATE this_file SET may_have_a_rival = ?", (possible,))
