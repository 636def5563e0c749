"""These tests cover what the log does by itself each quarter hour."""

import logging
from io import StringIO

import pytest

from bot.cli import logs


@pytest.fixture
def a_quarter_hour_passes(monkeypatch):
    """Stand in for the log's timers, and return a function that rings those that are set."""
    waiting = []

    class Timer:
        def __init__(self, seconds, ring):
            assert seconds == 15 * 60
            self.ring = ring

        def start(self):
            waiting.append(self)

        def cancel(self):
            waiting.remove(self)

    def ring_all():
        for timer in waiting.copy():
            timer.ring()

    monkeypatch.setattr(logs.threading, "Timer", Timer)
    return ring_all


def test_a_flood_is_counted_unasked_and_is_news_again_after_a_quiet_quarter_hour(a_quarter_hour_passes):
    written = StringIO()
    handler = logs.Counting(logging.StreamHandler(written), logging.INFO)
    trouble = logging.LogRecord("bot.example", logging.WARNING, "", 1, "Odd", None, None)
    for _ in range(3):
        handler.handle(trouble)
    a_quarter_hour_passes()
    a_quarter_hour_passes()
    handler.handle(trouble)
    handler.close()
    assert written.getvalue().splitlines() == ["Odd", "2 more times, the last being: Odd", "Odd"]
