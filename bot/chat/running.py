"""Running the bot until it is told to stop."""

import asyncio
import logging
import signal

from bot.chat import account
from bot.chat.client import Holecard
from bot.config import Settings
from bot.store.database import Database

log = logging.getLogger(__name__)

SPARE_LOGINS = 50
"""Left unused each day, for reconnections. Discord resets the token of a bot that goes over its limit."""


async def serve(settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):  # Not the loop's add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    db = await Database.open(settings.database)
    try:
        async with Holecard(db) as bot:
            running = asyncio.create_task(_connect(bot, settings))
            running.add_done_callback(lambda _: stop.set())
            await stop.wait()
            await bot.wind_down()
            if not running.cancel():
                await running
    finally:
        await db.close()


async def _connect(bot: Holecard, settings: Settings) -> None:
    with account.explained():
        await bot.login(settings.token)
        bot.chores.start(_greet_the_host(bot, settings))
        shards, _, logins = await bot.http.get_bot_gateway()
        if logins["remaining"] < shards + SPARE_LOGINS:
            minutes = logins["reset_after"] / 60_000
            log.warning("The bot has restarted so often that it must wait %d minutes for more logins", minutes)
            await asyncio.sleep(minutes * 60)
        await bot.connect()


async def _greet_the_host(bot: Holecard, settings: Settings) -> None:
    await bot.wait_until_ready()
    application = bot.application or await bot.application_info()
    print(
        f"Holecard is dealing as {bot.user}. Ctrl-C stops it.",
        f"Add it to a server: {account.invite_link(application.id)}",
        f"Its database: {settings.database}",
        *account.problems(application),
        sep="\n",
        flush=True,
    )
