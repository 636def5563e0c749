"""A unit of the user's own systemd."""

import os
from pathlib import Path

import platformdirs

from bot.cli.autostart.system import RESTART_SECONDS, Launch, attempt, call

_UNIT, _SYSTEMCTL = "holecard.service", ("systemctl", "--user")


def path() -> Path:
    return platformdirs.user_config_path() / "systemd" / "user" / _UNIT


def definition(launch: Launch) -> bytes:
    def quoted(word: str) -> str:
        return '"' + word.replace("\\", "\\\\").replace('"', '\\"') + '"'

    unit = f"""[Unit]
Description=Holecard, a blackjack table for Discord
StartLimitIntervalSec=0

[Service]
WorkingDirectory={launch.folder}
ExecStart=:{" ".join(map(quoted, [str(launch.python), *launch.arguments]))}
Restart=on-failure
RestartSec={RESTART_SECONDS}

[Install]
WantedBy=default.target
"""
    return os.fsencode(unit.replace("%", "%%"))


def register() -> None:
    for order in (["daemon-reload"], ["enable", _UNIT], ["restart", _UNIT]):
        call(*_SYSTEMCTL, *order)
    attempt("loginctl", "--no-ask-password", "enable-linger")  # Most systems let a user do this for themselves.


def unregister() -> None:
    attempt(*_SYSTEMCTL, "disable", "--now", _UNIT)


def is_registered() -> bool:
    return attempt(*_SYSTEMCTL, "is-enabled", _UNIT) is not None


def needs_login() -> bool:
    return "Linger=yes" not in (attempt("loginctl", "show-user", str(os.getuid()), "--property=Linger") or "")
