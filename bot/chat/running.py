"""This module runs the bot, and connects it again after failures, until it is told to stop."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.chat.client import Holecard
from bot.chat.gateway import account, application
from bot.chat.gateway.connection import login_limit, wait_for_logins
from bot.chat.kit import failures, jobs
from bot.config import Settings
from bot.engine.refusal import Refused
from bot.language.phrases import listed
from bot.sessions.safekeeping import recover
from bot.store import restoring
from bot.store.db import files, rivals
from bot.store.db.database import Database, Unsaved
from bot.store.people import lasting_lists

log = logging.getLogger(__name__)

_Greet = Callable[..., None]
"""A function of this type shows the host the lines that it is given."""
_LONGEST_PAUSE_SECONDS = 60
_CHECKPOINT_SECONDS = 2


class SecondCopyFound(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Another copy of Holecard is answering with this token, so this one has stopped. If this is the one to "
            "keep, stop the other or reset the token, and then run `holecard run` or `holecard autostart on` here."
        )


async def serve(settings: Settings, greet: _Greet, stop: asyncio.Event, *, wait: bool, afresh: bool) -> None:
    """Open the database and run the bot until `stop` is set.

    Once the bot has been connected, or from the start if it is to `wait`, it tries again after any failure that may
    pass. It starts `afresh` if its host has asked for an empty league, though the bot may have dealt before.
    """
    db = await Database.open(settings.database)
    files.keep_database_private(db.path)  # SQLite has only now made its log.
    checkpoints = asyncio.create_task(_keep_the_file_whole(db))
    try:
        await recover(db, settings.backups)
        if afresh:
            await rivals.note_possible(db, possible=True)
            await restoring.note_earlier_league(db)
        await _stay_connected(db, settings, greet, stop, persist=wait)
    finally:
        checkpoints.cancel()
        await db.checkpoint()
        await db.close()


async def _keep_the_file_whole(db: Database) -> None:
    """Move SQLite's log into the database's file every few seconds.

    The file alone is then complete, however the bot ends and whoever copies it without the log.
    """
    while True:
        await asyncio.sleep(_CHECKPOINT_SECONDS)
        await db.checkpoint()


async def _stay_connected(
    db: Database, settings: Settings, greet: _Greet, stop: asyncio.Event, *, persist: bool
) -> None:
    """Run one client after another, with a growing pause between them, until `stop` is set.

    A wrong token or a second copy of the bot is raised. So is any failure before the first connection, unless the bot
    is to `persist`.
    """
    loop = asyncio.get_running_loop()
    logins = login_limit()
    misses = 0
    while not stop.is_set():
        bot = Holecard(db, logins=logins, backups_folder=settings.backups, **account.way_to_discord(settings))
        began = loop.time()
        why = await _run(bot, _connect(bot, settings, greet), stop)
        persist |= bot.outages.ever_connected
        if bot.router.second_copy.found.is_set():
            raise SecondCopyFound
        if stop.is_set():
            return
        if isinstance(why, account.WrongToken) or (why and not persist):
            raise why
        with suppress(Unsaved):  # `holecard forget` is not kept waiting for a connection.
            await recover(db, settings.backups)
        lasted_a_while = loop.time() - began > _LONGEST_PAUSE_SECONDS
        misses = 1 if lasted_a_while else misses + 1
        pause = report_and_choose_pause(misses, why)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), pause)


def report_and_choose_pause(misses: int, why: object) -> float:
    """Log that there is no connection and why, and return how many seconds to wait after so many failures in a row."""
    pause: float = min(2**misses, _LONGEST_PAUSE_SECONDS)
    words = f"There is no connection, and it is tried again in {pause:.0f} seconds. {why or ''}"
    if isinstance(why, Refused):
        kind = f"connection {why}"
        report = words
    else:  # Any other error's own words may hold a token, so they stay out of the report.
        kind = "connection "
        report = f"The connection was lost ({type(why).__name__ if why else 'no error'}), and is tried again."
    log.warning("%s", words, extra={"kind": kind, "report": report})
    return pause


async def _run(bot: Holecard, connection: Coroutine[Any, Any, None], stop: asyncio.Event) -> BaseException | None:
    """Run a client's connection until it ends, `stop` is set or a second copy is found, and then wind the client down.

    Return the error that ended the connection, or None if there was no error.
    """
    async with bot:
        running = asyncio.create_task(connection)
        stopping = [asyncio.create_task(event.wait()) for event in (stop, bot.router.second_copy.found)]
        await asyncio.wait([running, *stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down()
        for task in stopping:
            task.cancel()
        if running.done():
            return running.exception()
        running.cancel()
        return None


async def _connect(bot: Holecard, settings: Settings, greet: _Greet) -> None:
    """Log in, start the jobs that need a login, and stay connected to the gateway for as long as discord.py can."""
    with account.explained():
        await bot.login(settings.token)
        bot.long_tasks.start(_greet_the_host(bot, settings, greet))
        bot.long_tasks.start(bot.tables.wakefulness.watch())
        bot.long_tasks.start(_watch_the_lasting_records(bot))
        await wait_for_logins(bot)
        await bot.connect()


async def _watch_the_lasting_records(bot: Holecard) -> None:
    """Carry out the lasting records whenever their file changes, as it does when the host runs `holecard forget`."""
    file = lasting_lists.beside(bot.db.path)
    version_done = None
    while True:
        with suppress(OSError):
            status = file.stat()
            version = status.st_mtime_ns, status.st_size
            if version != version_done:
                is_done = await jobs.attempt(bot.carry_out_records, "carry out an erasure")
                version_done = version if is_done else None
        await asyncio.sleep(1)


async def _greet_the_host(bot: Holecard, settings: Settings, greet: _Greet) -> None:
    """Set up the application, and once the bot is ready, show the host its links and anything that needs mending."""
    given: list[str] = []

    async def set_up() -> None:
        given.extend(await application.set_up(bot))

    await jobs.attempt(set_up, "set up the application")
    known = bot.application or await bot.application_info()
    if given:
        with failures.reported("read the application again", "The host is told how it was before."):
            known = await bot.application_info()
    await bot.wait_until_ready()
    lines = [f"Holecard is dealing as {bot.user}."]
    if given:
        lines.append(f"It gave its application {listed(given, 'standard')}.")
    lines.extend(application.links(known))
    lines.append("Then type /deal in Discord.")
    lines.append(f"Its database: {settings.database}")
    lines.extend(application.problems(known))
    greet(*lines)
