"""These tests check a backlog's estimates, on a line that is taken to carry 1,000 bytes a second."""

import asyncio
from math import inf

import pytest

from bot.chat.kit.backlog import LOAD_SECONDS, Backlog, Priority
from tests.virtual_time import in_virtual_time


@pytest.mark.parametrize(("priority", "seconds"), [(Priority.PUBLIC_PICTURE, 2), (Priority.WORDS, 4)])
@in_virtual_time
async def test_a_picture_waits_for_the_bytes_in_flight_and_gets_only_the_speed_that_words_leave(priority, seconds):
    line = Backlog(assumed_speed=1000)
    with line.holding(1500, priority):  # This is half of what the line carries in `LOAD_SECONDS`.
        assert line.seconds_for(500) == seconds


@in_virtual_time
async def test_words_that_fill_the_line_leave_no_speed_for_a_picture():
    line = Backlog(assumed_speed=1000)
    with line.holding(3000, Priority.WORDS):
        assert line.seconds_for(1) == inf


@in_virtual_time
async def test_the_load_counts_recent_jobs_of_a_priority_or_higher():
    line = Backlog(assumed_speed=1000)
    with line.holding(300, Priority.PRIVATE_PICTURE), line.holding(600, Priority.WORDS):
        assert line.load(Priority.PRIVATE_PICTURE) == pytest.approx(0.3)
        assert line.load(Priority.PUBLIC_PICTURE) == pytest.approx(0.2)
        await asyncio.sleep(LOAD_SECONDS)
        assert line.load(Priority.PRIVATE_PICTURE) == 0
