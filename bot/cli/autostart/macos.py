"""This module starts the bot on macOS, as a launch agent."""

import os
import plistlib
import time
from pathlib import Path

from bot.cli.autostart.system import RESTART_SECONDS, Launch, attempt, call
from bot.engine.refusal import Refused

_LABEL = "local.holecard"
_GUARDED = ("Desktop", "Documents", "Downloads")
_SECONDS_TO_STOP = 20


def path() -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{_LABEL}.plist"


def definition(launch: Launch) -> bytes:
    """Return the agent's property list, or refuse if Holecard is in a folder that macOS keeps agents out of."""
    for guarded in _GUARDED:
        if any(needed.is_relative_to(Path.home() / guarded) for needed in (launch.folder, launch.python)):
            raise Refused(
                f"macOS keeps programs that start by themselves out of {guarded}: move Holecard's folder to your home "
                "folder, and run the README's command there again."
            )
    agent = {
        "Label": _LABEL,
        "ProgramArguments": [str(launch.python), *launch.arguments],
        "WorkingDirectory": str(launch.folder),
        "ProcessType": "Interactive",  # Otherwise launchd throttles the bot's use of the processor and the disk.
        "RunAtLoad": True,
        "KeepAlive": {"SuccessfulExit": False},
        "ThrottleInterval": RESTART_SECONDS,
    }
    return plistlib.dumps(agent)


def register() -> None:
    unregister()
    call("launchctl", "bootstrap", _domain(), str(path()))


def unregister() -> None:
    """Remove the agent, and wait a while for the bot to stop.

    launchctl returns before the bot has stopped, and takes no new agent of the same name until then.
    """
    attempt("launchctl", "bootout", f"{_domain()}/{_LABEL}")
    for _ in range(_SECONDS_TO_STOP):
        if not is_registered():
            return
        time.sleep(1)


def is_registered() -> bool:
    return attempt("launchctl", "print", f"{_domain()}/{_LABEL}") is not None


def needs_login() -> bool:
    """Tell whether the bot runs only while the host is logged in, which on a Mac is always so."""
    return True


def _domain() -> str:
    """Return launchd's name for this user's login session."""
    return f"gui/{os.getuid()}"
