"""Running the migrations, with the functions that they call, and saying how far a long one has come. This blocks."""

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
    """The script that makes format N is the Nth."""
    scripts = sorted((files("data") / "migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text(encoding="utf-8") for script in scripts if script.name.endswith(".sql")]


def run(connection: sqlite3.Connection, found: int, say: Say) -> None:
    """Each migration is one transaction."""
    connection.create_function("id_hash", 2, id_hash)
    connection.create_function("now", 0, time.time)
    connection.create_function("turns_around", 3, _turns_around)
    connection.create_function("first_day_of_week", 2, _first_day_of_week)
    for number, script in enumerate(migrations()[found:], found + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        steps = list(_statements(f"BEGIN IMMEDIATE; {script} {stamp} COMMIT;"))
        with _progress(say, number, len(steps)) as begun:
            for step in steps:
                begun.append(step)
                connection.execute(step)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";")[:-1]:
        if sqlite3.complete_statement(statement := f"{statement}{piece};"):
            yield statement
            statement = ""


@contextmanager
def _progress(say: Say, number: int, steps: int) -> Iterator[list[str]]:
    begun, done, began = list[str](), threading.Event(), time.monotonic()

    def report() -> None:
        while not done.wait(PROGRESS_SECONDS):
            seconds = time.monotonic() - began
            say(f"Upgrading the database to format {number}: step {len(begun)} of {steps}, after {seconds:.0f} s")

    threading.Thread(target=report, daemon=True).start()
    try:
        yield begun
    finally:
        done.set()


def _turns_around(settings: str, span: str, instant: int) -> str:
    return json.dumps(_calendar(settings).around(Span(span), instant), default=str)


def _first_day_of_week(settings: str, starts: int) -> str:
    """The zone in which it began was not stored. If the present calendar turns a week near then, that has its date."""
    calendar = _calendar(settings)
    near = calendar.around(Span.WEEK, starts + _FURTHEST_ZONES_SECONDS)
    return str(
        near.first_day if abs(near.starts - starts) <= _FURTHEST_ZONES_SECONDS else calendar.local(starts).date()
    )


@lru_cache(maxsize=64)
def _calendar(settings: str) -> Calendar:
    with suppress(ValueError, LookupError, TypeError, OSError):  # Damaged settings give way to the usual ones.
        (calendar := Calendar(**json.loads(settings)["calendar"])).around(Span.WEEK, 0)
        return calendar
    return Calendar()
