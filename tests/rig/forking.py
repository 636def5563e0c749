"""This module starts `holecard` by forking a Python that has imported it already, which saves two seconds a start.

The fork is a real process, with its own signals, streams and environment, and the same guard against other addresses.
Benchmarks do not use it, since it would hide the time and the memory that a start takes.
"""

import asyncio
import logging
import multiprocessing
import os
import runpy
import sys
from multiprocessing.connection import Connection
from pathlib import Path

from bot.cli.main import main
from tests.rig.wire import HOLECARD, Wire

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.rig.preloaded"])


class ForkingWire(Wire):
    """This rig forks for `holecard`, and starts any other program in the usual way."""

    async def _launch(self, command, streams, environment):
        program = tuple(command[: len(HOLECARD)])
        if program != HOLECARD:
            return await super()._launch(command, streams, environment)
        arguments = [str(argument) for argument in command[len(HOLECARD) :]]
        connections = [Connection(os.dup(stream)) for stream in streams]  # A Connection carries a descriptor across.
        fork = _FORKS.Process(
            target=_run_holecard, args=(arguments, connections, self.environment(**environment), self.folder)
        )
        fork.start()
        for connection in connections:
            connection.close()
        return _Fork(fork)


class _Fork:
    """This gives a forked process as much of the interface of `asyncio.subprocess.Process` as the tests use."""

    def __init__(self, process):
        self._process = process
        self.pid = process.pid
        self.kill = process.kill
        self.terminate = process.terminate

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(Wire.POLL_SECONDS)
        return self.returncode


def _run_holecard(arguments, connections, environment, folder):
    """Give the fork all that a new process would have been given, and run the command."""
    os.setsid()
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    for descriptor, connection in enumerate(connections):
        os.dup2(connection.fileno(), descriptor)
    sys.stdin = os.fdopen(0)
    sys.stdout = os.fdopen(1, "w", buffering=1)
    sys.stderr = os.fdopen(2, "w", buffering=1)
    sys.argv = ["-c", *arguments]
    runpy.run_path(str(Path(environment["PYTHONPATH"], "sitecustomize.py")))
    status = main(arguments)
    logging.shutdown()  # A fork ends without running Python's exit handlers.
    sys.exit(status)
