"""This module prints the doctor's report, which is safe to paste since it holds no token and no player's name."""

import logging
import platform
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from importlib.metadata import version

from bot import __version__, config
from bot.cli import logs
from bot.cli.doctor import computer, service
from bot.cli.doctor.findings import FIX, Finding, fault
from bot.engine.refusal import Refused, file_refusal


def doctor(_: Namespace) -> int:
    """Run every check and print its findings. Return 1 if the host has something to fix, and otherwise 0."""
    logging.disable()  # Whatever matters is reported here.
    print(f"Holecard {__version__}, Python {platform.python_version()}, {platform.platform()}")
    print(f"discord.py {version('discord.py')}, SQLite {sqlite3.sqlite_version}, Pillow {version('pillow')}")
    settings = config.load()
    topics = {
        "Settings": computer.settings_file(),
        "Database": computer.database(settings),
        "Backups": computer.daily_backups(settings),
        "Bot": computer.running(settings.database),
        "Pictures": computer.pictures(),
        "Discord": service.application(settings),
        "Troubles in the last two weeks": service.recent_troubles(settings.database),
    }
    failed = False
    for topic, findings in topics.items():
        print(topic)
        for finding in _until_refused(findings):
            words = logs.redacted(finding.words, settings.token)
            print(f"  {finding.mark:3}  {words}", flush=True)
            if finding.mark == FIX:
                failed = True
    return 1 if failed else 0


def _until_refused(findings: Iterator[Finding]) -> Iterator[Finding]:
    """Yield a check's findings. If the check is refused or meets a file error, yield that as a last fault."""
    try:
        yield from findings
    except Refused as refusal:
        yield fault(str(refusal))
    except OSError as error:
        yield fault(str(file_refusal(error)))
