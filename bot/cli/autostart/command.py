"""This module carries out `holecard autostart`, in whichever way this operating system needs."""

import os
import sys
from argparse import Namespace
from datetime import datetime
from importlib.metadata import distributions
from pathlib import Path

from bot import config
from bot.cli import consent
from bot.cli.autostart import linux, macos, windows
from bot.cli.autostart.system import Launch, System
from bot.engine.refusal import Refused
from bot.private_files import keep_private
from bot.store.db import files

SYSTEMS: dict[str, System] = {"linux": linux, "darwin": macos, "win32": windows}


def autostart(arguments: Namespace) -> int:
    """Turn autostart on or off, or say whether it is on."""
    system = SYSTEMS.get(sys.platform)
    if not system:
        raise Refused("Autostart is for Linux, macOS and Windows: have this system run `holecard run --wait`.")
    launch = Launch(Path(sys.executable), Path.cwd(), _log_file())
    if arguments.action == "on":
        _turn_on(system, launch)
        print("Autostart is on. In a moment, `holecard autostart status` should say that the bot is running.")
        _print_when_it_runs(system, launch)
    elif arguments.action == "off":
        _turn_off(system)
        print("Autostart is off, and any bot that it started is stopped.")
    elif _is_on(system):
        print("Autostart is on.", whether_running(config.load().database))
        _print_when_it_runs(system, launch)
    else:
        print("Autostart is off: `holecard autostart on` turns it on.", whether_running(config.load().database))
    return 0


def whether_running(database: Path) -> str:
    """Return words that say whether a bot is running on this database, and if not, what is known of why."""
    if since := files.in_use_since(database):
        return f"The bot has been running since {datetime.fromtimestamp(since).astimezone():%Y-%m-%d %H:%M}."
    if consent.stopped_file(database).exists():
        return f"The bot is not running. {consent.stopped_file(database).read_text('utf-8', 'replace')}"
    if files.is_missing(database):
        return "The bot is not running, and has no database: `holecard run` sees to that."
    about_the_log = f" If it should be, {_log_file()} may say why." if _log_file().exists() else ""
    return f"The bot is not running.{about_the_log}"


def _print_when_it_runs(system: System, launch: Launch) -> None:
    """Print whether the bot runs only while the host is logged in, and where its log is."""
    if system.needs_login():
        print("It runs only while you are logged in, and the computer is awake.")
    else:
        print("It runs from when the computer starts, whether or not you are logged in.")
    print(f"Its log: {launch.log}")


def _log_file() -> Path:
    return config.data_folder() / "holecard.log"


def _is_on(system: System) -> bool:
    return system.path().exists() and system.is_registered()


def _turn_on(system: System, launch: Launch) -> None:
    """Register the bot with the system and start it, but refuse if it would not run there as it does here."""
    settings = config.load()
    saved = config.load(environment={})
    if not saved.token:
        raise Refused(f"There is no token in {config.ENV_FILE.resolve()}: run `holecard run` here first, to save one.")
    if settings != saved:
        names = ", ".join(name for name in os.environ if name.upper() in config.NAMES)
        raise Refused(f"Autostart does not see this terminal's settings ({names}): put them in .env.")
    if not list(distributions(name="holecard")):
        raise Refused("Autostart needs Holecard to be installed: run `pip install .` in its folder.")
    if files.in_use_since(settings.database) and not _is_on(system):
        raise Refused("The bot is running already: stop it with Ctrl-C in its window, then run this again.")
    definition = system.definition(launch)
    keep_private(config.ENV_FILE)
    consent.stopped_file(settings.database).unlink(missing_ok=True)
    system.path().parent.mkdir(parents=True, exist_ok=True)
    system.path().write_bytes(definition)
    try:
        system.register()
    except Refused:
        _turn_off(system)
        raise


def _turn_off(system: System) -> None:
    """Stop any bot that autostart started, and remove its entry from the system."""
    if system.path().exists():
        system.unregister()
        if system.is_registered():
            raise Refused(f"The system still has the bot's entry: remove {system.path()} by its own means.")
        system.path().unlink()
