"""This module runs the migrations, gives them the functions that they call, and reports progress. It blocks."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from importlib.resources import files

from bot.league.calendar import Calendar, Span
from bot.store.db.earlier_copies import APPLICATION_ID
from bot.store.db.hashes import id_hash

Say = Callable[[str], object]
PROGRESS_SECONDS = 3
_FURTHEST_ZONES_SECONDS = 18 * 3600


def migrations() -> list[str]:
    """Return the migrations' scripts in order, so that the Nth script makes format N."""
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def run(connection: sqlite3.Connection, old_format: int, say: Say) -> None:
    """Run the migrations that a database of this format lacks, each as one transaction."""
    connection.create_function("id_hash", 2, id_hash)
    connection.create_function("now", 0, time.time)
    connection.create_function("turns_around", 3, _turns_around)
    connection.create_function("first_day_of_week", 2, _first_day_of_week)
    for number, script in enumerate(migrations()[old_format:], old_format + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        steps = list(_statements(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;"))
        with _progress(say, number, len(steps)) as begun:
            for step in steps:
                begun.append(step)
                connection.execute(step)


def _statements(script: str) -> Iterator[str]:
    """Split a script into its statements. A semicolon in a trigger, a string or a comment does not end a statement."""
    statement = ""
    for piece in script.split(";")[:-1]:
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""


@contextmanager
def _progress(say: Say, number: int, steps: int) -> Iterator[list[str]]:
    """Say every few seconds how far a migration has come. The caller adds each step to the list as it begins."""
    begun: list[str] = []
    done = threading.Event()
    started_at = time.monotonic()

    def report() -> None:
        while not done.wait(PROGRESS_SECONDS):
            seconds = time.monotonic() - started_at
            say(f"Upgrading the database to format {number}: step {len(begun)} of {steps}, after {seconds:.0f} s")

    threading.Thread(target=report, daemon=True).start()
    try:
        yield begun
    finally:
        done.set()


def _turns_around(settings: str, span: str, instant: int) -> str:
    """Return as JSON the start, end and date of the period that contains an instant, under these stored settings."""
    return json.dumps(_calendar(settings).around(Span(span), instant), default=str)


def _first_day_of_week(settings: str, starts: int) -> str:
    """Return the date of a stored week that started at an instant.

    The zone in which the week began was not stored. If a week of the present calendar starts near that instant, its
    date is taken. Otherwise the date is that of the instant in the present zone.
    """
    calendar = _calendar(settings)
    near = calendar.around(Span.WEEK, starts + _FURTHEST_ZONES_SECONDS)
    if abs(near.starts - starts) <= _FURTHEST_ZONES_SECONDS:
        return str(near.first_day)
    return str(calendar.local(starts).date())


@lru_cache(maxsize=64)
def _calendar(settings: str) -> Calendar:
    """Return the calendar in a server's stored settings, or the usual calendar if they have none or are damaged."""
    with suppress(ValueError, LookupError, TypeError, OSError):
        calendar = Calendar(**json.loads(settings)["calendar"])
        calendar.around(Span.WEEK, 0)  # This raises if the zone or the hour does not exist.
        return calendar
    return Calendar()
