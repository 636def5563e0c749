"""This rig runs the bot in the test's process, so that both can run in virtual time."""

import asyncio
import logging
from contextlib import ExitStack
from unittest.mock import patch

import aiohttp
import discord
import yarl

from bot.chat import running
from bot.config import Settings
from bot.store import audit
from bot.store.db import files
from bot.store.rounds import records
from tests.rig.rest import TOKEN
from tests.rig.wire import Wire

_KEEP_ALIVE_SECONDS = 30


class InProcess(Wire):
    POLL_SECONDS = 0.1

    async def __aenter__(self):
        await super().__aenter__()
        self.rest.add_the_card_emojis()
        files.prepare(self.database)
        self.gateway.heartbeat_seconds = 1_000_000
        self._serving = None
        self._undo = ExitStack()
        self._keep_to_the_rig()
        self._keep_the_log()
        self._undo.callback(asyncio.create_task(self._keep_alive()).cancel)
        return self

    async def __aexit__(self, *failure):
        with self._undo:
            await super().__aexit__(*failure)

    async def start(self):
        self.gateway.intents = None
        self._stop = asyncio.Event()
        greeted = asyncio.Event()
        settings = Settings(TOKEN, self.database, "INFO")
        serving = running.serve(settings, lambda *lines: greeted.set(), self._stop, wait=True, afresh=False)
        self._serving = asyncio.create_task(serving)
        await self.until(lambda: greeted.is_set() and self.rest.commands)

    async def kill(self):
        """Stop the bot in good order, since it has no process of its own to kill."""
        if self._serving:
            self._stop.set()
            await self._serving
            self._serving = None

    async def restart(self):
        await self.kill()
        await self.start()

    def rounds(self):
        """Return every stored round, from a database that must pass its audit."""
        with files.reading(self.database) as connection:
            assert list(audit.faults(connection)) == []
            return list(records.every_round(connection))

    def _keep_to_the_rig(self):
        host, port = here = "127.0.0.1", self.rest.port
        connect = aiohttp.TCPConnector._create_connection

        def connect_only_here(connector, request, *arguments, **options):
            if (request.url.host, request.url.port) != here:
                raise PermissionError(f"wire: refused {request.url.host}")
            return connect(connector, request, *arguments, **options)

        for replacement in (
            (aiohttp.TCPConnector, "_create_connection", connect_only_here),
            (discord.http.Route, "BASE", f"http://{host}:{port}/api/v10"),
            (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{host}:{port}/")),
        ):
            self._undo.enter_context(patch.object(*replacement))

    def _keep_the_log(self):
        handler = logging.FileHandler(self._log, encoding="utf-8")
        handler.setFormatter(logging.Formatter("%(levelname)s %(message)s"))
        logging.root.addHandler(handler)
        self._undo.callback(handler.close)
        self._undo.callback(logging.root.removeHandler, handler)

    async def _keep_alive(self):
        """Stand in for the heartbeat, whose thread goes by the real clock."""
        while True:
            await asyncio.sleep(_KEEP_ALIVE_SECONDS)
            self.gateway.dispatch("NOTHING_HAS_HAPPENED", {})
