"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.chat import account
from bot.chat.client import Holecard
from bot.chat.connection import Logins, wait_for_logins
from bot.chat.kit.invite import invite_link
from bot.config import Settings
from bot.store.database import Database

log = logging.getLogger(__name__)

_Greet = Callable[..., None]
"""Shows the host some lines."""
_LONGEST_PAUSE_SECONDS = 60


async def serve(settings: Settings, greet: _Greet, *, wait: bool) -> None:
    """Once it has been connected, or if it is to `wait`, it starts again after any failure but that of its token."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):  # Not the loop's add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    db, logins, persist, failures = await Database.open(settings.database), Logins(), wait, 0
    try:
        while not stop.is_set():
            bot, began = Holecard(db, logins=logins, **account.way_to_discord(settings)), loop.time()
            why = await _run(bot, _connect(bot, settings, greet), stop)
            persist |= bot.outages.ever_connected
            if stop.is_set():
                return
            if isinstance(why, account.WrongToken) or (why and not persist):
                raise why
            failures = 1 if loop.time() - began > _LONGEST_PAUSE_SECONDS else failures + 1
            pause = max(min(2**failures, _LONGEST_PAUSE_SECONDS), logins.seconds_to_wait())
            log.warning("There is no connection, and it is tried again in %d seconds. %s", pause, why or "")
            with suppress(TimeoutError):
                await asyncio.wait_for(stop.wait(), pause)
    finally:
        await db.close()


async def _run(bot: Holecard, connection: Coroutine[Any, Any, None], stop: asyncio.Event) -> BaseException | None:
    """Returns what ended it."""
    async with bot:
        running, stopping = asyncio.create_task(connection), asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down()
        stopping.cancel()
        return None if running.cancel() else running.exception()


async def _connect(bot: Holecard, settings: Settings, greet: _Greet) -> None:
    with account.explained():
        await bot.login(settings.token)
        bot.chores.start(_greet_the_host(bot, settings, greet))
        await wait_for_logins(bot)
        await bot.connect()


async def _greet_the_host(bot: Holecard, settings: Settings, greet: _Greet) -> None:
    await bot.wait_until_ready()
    application = bot.application or await bot.application_info()
    greet(
        f"Holecard is dealing as {bot.user}.",
        f"Add it to a server: {invite_link(application.id)}",
        f"Its database: {settings.database}",
        *account.problems(application),
    )
