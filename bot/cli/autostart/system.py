"""This module says what autostart needs of each operating system, and runs the system's own programs."""

import subprocess
from pathlib import Path
from typing import NamedTuple, Protocol

from bot.engine.refusal import Refused

RESTART_SECONDS = 120
"""Discord allows 1,000 logins a day, and two minutes apart makes 720 at most."""


class Launch(NamedTuple):
    """A launch says how the system is to run the bot."""

    python: Path
    folder: Path
    """The bot runs in this folder, which holds `.env`."""
    log: Path

    @property
    def arguments(self) -> list[str]:
        """Return Python's arguments. With -P, the installed code runs, and not whatever lies in the folder."""
        return ["-P", "-m", "bot", "run", "--wait", "--log", str(self.log)]


class System(Protocol):
    """A system is a module that knows how one operating system starts a program by itself."""

    def path(self) -> Path:
        """Return the path of the file that defines the bot's entry. The file exists only while autostart is on."""

    def definition(self, launch: Launch, /) -> bytes:
        """Return what that file must hold for the system to run the bot in this way."""

    def register(self) -> None:
        """Give the system the definition and start the bot, in place of any bot that the system started before."""

    def unregister(self) -> None:
        """Stop the bot, and have the system forget its entry."""

    def is_registered(self) -> bool: ...

    def needs_login(self) -> bool:
        """Tell whether the bot runs only while the host is logged in."""


class _Outcome(NamedTuple):
    output: str
    problem: str | None
    """This says why the command failed, and is None if it succeeded."""


def call(*command: str) -> None:
    """Run a command, and refuse if it fails."""
    problem = _run(command).problem
    if problem:
        raise Refused(
            f"`{' '.join(command[:3])}` failed ({problem}), so this system cannot start Holecard that way: "
            "docs/servers.md has others."
        )


def attempt(*command: str) -> str | None:
    """Run a command, and return what it printed, or None if it failed."""
    outcome = _run(command)
    return None if outcome.problem else outcome.output


def _run(command: tuple[str, ...]) -> _Outcome:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        return _Outcome("", problem=str(error))
    if done.returncode == 0:
        return _Outcome(done.stdout, problem=None)
    complaint = " ".join(done.stderr.split())
    return _Outcome(done.stdout, problem=complaint or f"status {done.returncode}")
