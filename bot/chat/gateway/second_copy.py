"""This module finds out whether another copy of the bot runs on this token, so that just one of the two stops.

Discord sends each interaction to both copies, and takes the first answer. A copy that has been beaten to an answer
uses the next interaction as a test: it waits, answers nothing else meanwhile, and stops if it is beaten again. The
copies cannot both lose such a test, since each would have had to answer after its own test began. A lone bot that only
met its own repeated answer passes the test.

The copy with the league should be the one to stay. So a copy that starts a new league tests its first interaction,
each copy holds back on a tap at a table that it does not know, and a tap at a table that it does know is no test.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto

from bot.chat.kit.replies import Reply
from bot.store.db import rivals
from bot.store.db.database import Database, Unsaved

_TEST_SECONDS = 1
_HOLDING_BACK_SECONDS = 0.4


class Tapped(Enum):
    """This says whether an interaction is a tap at a table, and if so whether this copy knows that table."""

    NO_TABLE = auto()
    KNOWN_TABLE = auto()
    UNKNOWN_TABLE = auto()


class SecondCopy:
    """This begins every reply, and tests for another copy of the bot when there is reason to suspect one."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self.found = asyncio.Event()
        """This event is set once this copy has lost a test, and so must stop."""
        self._suspected = rivals.is_possible(db)
        self._other_knows_the_tables = False
        """This is True if the other copy answered first even at a table that this copy knows."""
        self._testing = asyncio.Lock()

    def suspect(self) -> None:
        """Note that another copy seems to have answered first, so that a test follows."""
        self._suspected = True

    async def begin(self, new_reply: Callable[[], Reply], tapped: Tapped) -> Reply | None:
        """Begin the reply to an interaction, or return None if the other copy has answered it.

        While another copy is suspected, the reply is deferred at once or after a test, to learn who answers first.
        """
        if not (self._suspected or self._testing.locked()):
            reply = new_reply()
            if tapped is Tapped.UNKNOWN_TABLE:
                await asyncio.sleep(_HOLDING_BACK_SECONDS)
            return reply
        has_the_better_claim = tapped is Tapped.KNOWN_TABLE and not self._other_knows_the_tables
        async with self._testing:
            if self.found.is_set():
                return None
            if self._suspected and not has_the_better_claim:
                return await self._test(new_reply)
        reply = new_reply()
        await reply.defer()
        if has_the_better_claim:
            self._suspected = reply.beaten
            self._other_knows_the_tables = reply.beaten
        return None if reply.beaten else reply

    async def _test(self, new_reply: Callable[[], Reply]) -> Reply | None:
        """Give another copy time to answer, and then defer.

        If this copy is beaten, set `found` and return None. Otherwise drop the suspicion, and return the reply.
        """
        await asyncio.sleep(_TEST_SECONDS)
        reply = new_reply()
        await reply.defer()
        if reply.beaten:
            self.found.set()
            return None
        self._suspected = False
        self._other_knows_the_tables = False
        if reply.acknowledged and rivals.is_possible(self._db):
            with suppress(Unsaved):
                await rivals.note_possible(self._db, possible=False)
        return reply
