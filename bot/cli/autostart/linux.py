"""This module starts the bot on Linux, as a unit of the user's own systemd."""

import os
from pathlib import Path

import platformdirs

from bot.cli.autostart.system import RESTART_SECONDS, Launch, attempt, call

_UNIT = "holecard.service"
_SYSTEMCTL = ("systemctl", "--user")


def path() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / _UNIT


def definition(launch: Launch) -> bytes:
    """Return the content of the unit's file, with each % doubled so that systemd does not expand it."""
    command = " ".join(_quoted(word) for word in (str(launch.python), *launch.arguments))
    unit = f"""[Unit]
Description=Holecard, a blackjack table for Discord
StartLimitIntervalSec=0

[Service]
WorkingDirectory={launch.folder}
ExecStart=:{command}
Restart=on-failure
RestartSec={RESTART_SECONDS}

[Install]
WantedBy=default.target
"""
    return os.fsencode(unit.replace("%", "%%"))


def register() -> None:
    """Enable the unit, start it afresh, and try to let it run while the user is logged out."""
    call(*_SYSTEMCTL, "daemon-reload")
    call(*_SYSTEMCTL, "enable", _UNIT)
    call(*_SYSTEMCTL, "restart", _UNIT)
    attempt("loginctl", "--no-ask-password", "enable-linger")  # Most systems let a user do this for themselves.


def unregister() -> None:
    attempt(*_SYSTEMCTL, "disable", "--now", _UNIT)


def is_registered() -> bool:
    return attempt(*_SYSTEMCTL, "is-enabled", _UNIT) is not None


def needs_login() -> bool:
    """Tell whether the bot stops when the user logs out, as it does unless systemd lets the user linger."""
    answer = attempt("loginctl", "show-user", str(os.getuid()), "--property=Linger")
    return answer is None or "Linger=yes" not in answer


def _quoted(word: str) -> str:
    escaped = word.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
