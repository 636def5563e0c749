"""These tests cover the log and the list of troubles."""

import logging
from io import StringIO
from types import SimpleNamespace

import discord
import pytest

from bot.chat.kit import failures
from bot.cli import logs, troubles

log = logging.getLogger("bot.example")


@pytest.fixture
def counting():
    """Add a counting handler to the log, and give it a `lines` method that returns what it has written."""
    written = StringIO()
    handler = logs.Counting(logging.StreamHandler(written), logging.INFO)
    logging.getLogger().addHandler(handler)
    handler.lines = lambda: written.getvalue().splitlines()
    yield handler
    logging.getLogger().removeHandler(handler)
    handler.close()


def refusal(status, body):
    """Make the error that discord.py raises when Discord refuses a request."""
    return discord.HTTPException(SimpleNamespace(status=status, reason="No"), body)


def test_a_flood_is_one_line_and_then_one_count(counting):
    for channel in range(1000):
        log.warning("Channel %d is odd", channel)
    log.warning("Something else")
    assert counting.lines() == ["Channel 0 is odd", "Something else"]
    counting.write_counts()
    assert counting.lines()[2:] == ["999 more times, the last being: Channel 999 is odd"]


def test_a_trouble_that_has_stopped_is_news_when_it_returns(counting):
    for _ in range(2):
        log.warning("Odd")
        counting.write_counts()
    assert counting.lines() == ["Odd", "Odd"]


def test_refusals_are_told_apart_by_what_was_asked_and_by_their_code(counting):
    for asked, code, guild in (("pin", 1, 5), ("pin", 1, 6), ("pin", 2, 5), ("post", 1, 5)):
        failures.report(asked, refusal(400, {"code": code, "message": "No"}), "It goes on.", guild)
    assert len(counting.lines()) == 3


def test_troubles_are_counted_across_runs_and_hold_no_values(tmp_path, caplog):
    database = tmp_path / "holecard.db"
    for _ in range(2):
        with troubles.recording(database):
            try:
                raise KeyError("Annabel")
            except KeyError:
                log.exception("The hand of %s failed", "Annabel")
            logging.getLogger("asyncio").warning("A task of Annabel's")
    caplog.clear()
    library, ours = troubles.recent(database)
    assert ours.count == 2
    assert ours.report.startswith("The hand of … failed (KeyError in test_logs.py:")
    assert library.report == "The library asyncio reported a fault"


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"code": 7, "message": 'Value "Annabel"\nis wrong'}, 'status 400, code 7, “Value "…" is wrong”'),
        ("<html>Your address is 192.0.2.1</html>", "status 400, code 0"),
    ],
)
def test_discords_words_are_safe_to_paste(body, words):
    assert failures.brief(refusal(400, body)) == words
