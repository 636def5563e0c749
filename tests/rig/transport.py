"""This module carries a request to the rig and back, through the line, any fault and Discord's global limit."""

import asyncio
import json
import time
from abc import ABC, abstractmethod
from collections import deque, namedtuple

from aiohttp import web

from tests.rig.faults import Fault, Faults, Request
from tests.rig.messages import ApiError

REQUESTS_A_SECOND = 50

Call = namedtuple("Call", "method path status code at")


class Transport(ABC):
    def __init__(self, latency):
        self.latency = latency
        """Half of the latency is spent on the way in, and half on the way out."""
        self.uplink = None
        self.faults = Faults()
        self.calls = deque(maxlen=100_000)
        self.pictures = deque(maxlen=100_000)
        """This holds the size of each file that was uploaded."""
        self.replies = {}
        """Each interaction's reply is kept under its token."""
        self.busy = self.last_call = self.proxied = 0
        self.over_the_limit = 0
        """So many requests by the bot's own token were refused for being too many in a second."""
        self._last_second = deque()

    @abstractmethod
    def _route(self, request, path, body):
        """Carry out a request that has arrived, and return its answer."""

    async def serve(self, request):
        path = request.path.removeprefix("/api/v10/")
        status = 200
        code = 0
        headers = {}
        has_files = request.content_type.startswith("multipart/")
        size = request.content_length or 0
        fault = self.faults.take(Request(f"{request.method} {path}", self._channel_of(path), size, has_files))
        self.busy += 1
        self.proxied += request.raw_path.startswith("http")
        try:
            body = await self._body(request)
            if self.uplink:
                headers_size = sum(len(name) + len(value) + 4 for name, value in request.raw_headers)
                await self.uplink.carry(len(request.raw_path) + headers_size + len(await request.read()))
            if self.latency or fault.delay:
                await asyncio.sleep(self.latency / 2 + fault.delay)
            while fault.hangs and request.transport:  # noqa: ASYNC110
                await asyncio.sleep(0.5)
            if fault.drop == "before" or fault.hangs:
                raise ConnectionError
            if wait := self._wait_for_the_limit(path):
                fault = Fault(status=429, everywhere=wait)
            if fault.lands:
                self._route(request, path, body)
            if fault.status:
                raise ApiError(fault.status, fault.code, "Injected")
            result = self._route(request, path, body)
            if fault.drop == "after":
                raise ConnectionError
            if result is None or (path.endswith("/callback") and "with_response" not in request.query):
                status = 204
        except ApiError as error:
            status, code, text = error.args
            result = {"code": code, "message": text}
            if status == 429:
                result = {**result, "retry_after": fault.everywhere or 0.1}
                headers = {"Via": "1.1 rig"}
                result["global"] = bool(fault.everywhere)
        except ConnectionError:  # The fault was injected, or the bot was killed in mid-request.
            status = 499
            result = None
            if request.transport:
                request.transport.abort()
        finally:
            self.busy = self.busy - 1
            self.last_call = time.perf_counter()
        self.calls.append(Call(request.method, path, status, code, time.perf_counter()))
        answer = None if status == 204 else json.dumps(result).encode()
        if self.latency:
            await asyncio.sleep(self.latency / 2)
        kind = "application/json" if answer else None
        return web.Response(status=status, body=answer, content_type=kind, headers=headers)

    def _channel_of(self, path):
        first, second, third, *_ = *path.split("/"), "", ""
        if first == "channels":
            return int(second)
        return self.replies[third].channel if third in self.replies else None

    def _wait_for_the_limit(self, path):
        """Count a request against the bot's global limit, and return the seconds to wait if it is one too many."""
        if path.startswith(("interactions/", "webhooks/")):
            return 0
        now = time.perf_counter()
        while self._last_second and self._last_second[0] <= now - 1:
            self._last_second.popleft()
        if len(self._last_second) < REQUESTS_A_SECOND:
            self._last_second.append(now)
            return 0
        self.over_the_limit += 1
        return self._last_second[0] + 1 - now

    async def _body(self, request):
        if request.headers.get("Content-Type", "").startswith("multipart/"):
            # The body is split by hand, since aiohttp takes longer to put a file on disk than the bot takes to draw it.
            boundary = request.headers["Content-Type"].rpartition("=")[2].encode()
            payload, *files = (
                part.partition(b"\r\n\r\n")[2] for part in (await request.read()).split(b"--" + boundary)[1:-1]
            )
            self.pictures.extend(len(file) - len(b"\r\n") for file in files)
            return json.loads(payload)
        return json.loads(await request.read() or "{}")
