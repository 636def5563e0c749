"""This module serves the websocket on which a bot hears events."""

import asyncio
import json
import zlib
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web


class Gateway:
    def __init__(self, greet):
        self._greet = greet
        self._events = deque(maxlen=1000)
        self._outboxes = []
        """Each connected session has an outbox, and hears every event."""
        self._socket = None
        self._sequence = self.resumes = self.logins = self.connections = 0
        self.mishaps = deque()
        """These mishaps befall the next connections. Each is "refuse", or "cut" to close the socket before HELLO."""
        self.heartbeat_seconds = 41.25
        self.intents = None
        """The intents are None until a bot has identified."""

    def dispatch(self, name, data):
        self._sequence += 1
        self._events.append({"op": 0, "t": name, "s": self._sequence, "d": data})
        for outbox in self._outboxes:
            outbox.put_nowait(self._events[-1])

    async def drop(self, code=4000):
        """Close the socket so that the bot must resume; events sent meanwhile are replayed."""
        await self._socket.close(code=code)

    async def serve(self, request):
        self.connections += 1
        mishap = self.mishaps.popleft() if self.mishaps else ""
        if mishap == "refuse":
            return web.Response(status=503)
        self._socket = socket = web.WebSocketResponse(timeout=1)
        try:
            await socket.prepare(request)
        except ConnectionError:  # The bot has given up on this connection already.
            return web.Response(status=503)
        if mishap == "cut":
            await socket.close(code=4000)
            return socket
        outbox = asyncio.Queue()
        packer = zlib.compressobj(1) if request.query.get("compress") == "zlib-stream" else None

        async def write():
            with suppress(ConnectionError):
                while text := json.dumps(await outbox.get()):
                    if packer:
                        await socket.send_bytes(packer.compress(text.encode()) + packer.flush(zlib.Z_SYNC_FLUSH))
                    else:
                        await socket.send_str(text)

        writer = asyncio.create_task(write())
        outbox.put_nowait({"op": 10, "d": {"heartbeat_interval": self.heartbeat_seconds * 1000}})
        async for frame in socket:
            match json.loads(frame.data) if frame.type is WSMsgType.TEXT else None:
                case {"op": 1}:
                    outbox.put_nowait({"op": 11})
                case {"op": 2, "d": identify}:
                    self.logins += 1
                    others = self._outboxes
                    self._outboxes = [outbox]
                    self.intents = identify["intents"]
                    self._greet()
                    self._outboxes += others
                case {"op": 6, "d": resume}:
                    self._outboxes = [outbox]
                    self.resumes = self.resumes + 1
                    for event in (event for event in self._events if event["s"] > resume["seq"]):
                        outbox.put_nowait(event)
                    self.dispatch("RESUMED", {})
        writer.cancel()
        self._outboxes = [other for other in self._outboxes if other is not outbox]
        return socket
