"""What each system's way has in common."""

import subprocess
from pathlib import Path
from typing import NamedTuple, Protocol

from bot.engine.refusal import Refused

RESTART_SECONDS = 120
"""Discord allows 1,000 logins a day, and two minutes apart makes 720 at most."""


class Launch(NamedTuple):
    python: Path
    folder: Path
    """The one that holds `.env`."""
    log: Path

    @property
    def arguments(self) -> list[str]:
        """With -P, the code that is installed runs, and not whatever lies in the folder."""
        return ["-P", "-m", "bot", "run", "--wait", "--log", str(self.log)]


class System(Protocol):
    def path(self) -> Path:
        """Of the definition, which is there just while autostart is on."""

    def definition(self, launch: Launch, /) -> bytes: ...

    def register(self) -> None:
        """And start the bot now, in place of one that it started before."""

    def unregister(self) -> None:
        """And stop the bot."""

    def is_registered(self) -> bool: ...

    def needs_login(self) -> bool: ...


def call(*command: str) -> None:
    if problem := _outcome(command)[0]:
        raise Refused(
            f"`{' '.join(command[:3])}` failed ({problem}), so this system cannot start Holecard that way: "
            "docs/servers.md has others."
        )


def attempt(*command: str) -> str | None:
    """What it printed, or None if it failed."""
    problem, output = _outcome(command)
    return None if problem else output


def _outcome(command: tuple[str, ...]) -> tuple[str, str]:
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, errors="replace", timeout=60)
    except (OSError, subprocess.TimeoutExpired) as error:
        return str(error), ""
    return (" ".join(done.stderr.split()) or f"status {done.returncode}") if done.returncode else "", done.stdout
