"""Running the bot until it is told to stop."""

import asyncio
import signal
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat import failures
from bot.chat.client import Holecard
from bot.config import Settings
from bot.engine.refusal import Refused
from bot.store.database import Database

WRONG_TOKEN = (
    "Discord does not accept this DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
    "and put the new one in .env."
)
_BAD_TOKEN_CLOSE_CODE = 4004


async def serve(settings: Settings) -> None:
    db = await Database.open(settings.database)
    try:
        async with Holecard(db) as bot:
            await _until_stopped(bot, settings)
    finally:
        await db.close()


async def _until_stopped(bot: Holecard, settings: Settings) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):  # Not the loop's add_signal_handler, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    running = asyncio.create_task(_connect(bot, settings))
    running.add_done_callback(lambda _: stop.set())
    await stop.wait()
    await bot.wind_down()
    if running.done():
        await running
    running.cancel()


async def _connect(bot: Holecard, settings: Settings) -> None:
    with explained():
        await bot.login(settings.token)
        await bot.connect()


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure to log in into a sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise Refused(WRONG_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN_CLOSE_CODE:
            raise Refused(WRONG_TOKEN) from None
        raise Unreachable(f"Discord closed the connection with code {error.code}: try again in a minute.") from None
    except (*failures.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        why = failures.brief(error)
        raise Unreachable(f"Discord cannot be reached ({why}): check this machine's internet connection.") from None


class Unreachable(Refused):
    """No fault of the settings, so trying again later may work."""
