"""This module stores whether this league may have a rival, which is an older league still running elsewhere.

A league that was begun afresh may have a rival until it has found out otherwise.
"""

from bot.store.db.database import Database


def is_possible(db: Database) -> bool:
    return bool(db.read_by_key("SELECT 1 FROM this_file WHERE may_have_a_rival"))


async def note_possible(db: Database, *, possible: bool) -> None:
    await db.write("UPDATE this_file SET may_have_a_rival = ?", (possible,))
