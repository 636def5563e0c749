"""Finding out that another copy of the bot runs on this token, in such a way that just one of the two stops.

Discord sends each interaction to both, and takes the first answer. A copy that has been beaten to one tests the next:
it waits, answers nothing else meanwhile, and stops if it is beaten again. Both cannot lose such a test, since each
would have had to answer after its own began. A lone bot that only met its own repeated answer passes it.
"""

import asyncio
from collections.abc import Callable

from bot.chat.kit.replies import Reply

_HEAD_START_SECONDS = 1


class SecondCopy:
    def __init__(self) -> None:
        self.found = asyncio.Event()
        self._suspected, self._testing = False, asyncio.Lock()

    def suspect(self) -> None:
        self._suspected = True

    async def begin(self, new_reply: Callable[[], Reply]) -> Reply | None:
        """None if the interaction is the other copy's."""
        if not (self._suspected or self._testing.locked()):
            return new_reply()
        async with self._testing:
            if self.found.is_set():
                return None
            if self._suspected:
                return await self._test(new_reply)
        await (reply := new_reply()).defer()  # It has waited long enough.
        return None if reply.beaten else reply

    async def _test(self, new_reply: Callable[[], Reply]) -> Reply | None:
        await asyncio.sleep(_HEAD_START_SECONDS)
        await (reply := new_reply()).defer()
        self._suspected = reply.beaten
        if reply.beaten:
            self.found.set()
        return None if reply.beaten else reply
