"""These tests play whole evenings on a slow line, and check who gets pictures.

The loop's clock jumps from timer to timer, so no test depends on real time.
"""

import asyncio
from collections import defaultdict
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pytest

from bot.chat.kit import rendering, uploads
from bot.chat.kit.audience import Audience
from bot.chat.kit.layout import Attachment, Message, note, picture
from bot.chat.kit.uploads import PLAIN_SECONDS, Uploads
from bot.sessions.sight import loop_now
from tests import virtual_time

OWN_TABLE_BYTES = 11_000
SEVEN_SEATS_BYTES = 29_000
CHANNEL = None
"""This stands in for a person when the reader is a whole channel."""
PICTURE = "picture"
WORDS = "words"


class Answer(NamedTuple):
    began: float
    seconds: float
    look: str


@cache
def table_of(person, size):
    file = Attachment("table.png", None, size)
    in_words = note("x" * 600)
    return Message([picture(file, "x" * 600)], [file], lambda: in_words, f"table of {person}")


class OneAtATime:
    """This does its jobs in the order that they came. Each costs the event loop one timer, far less than a lock."""

    def __init__(self):
        self.free_at = 0

    def seconds_until_done(self, seconds):
        """Take on a job of this length, and return how long from now it will have been done."""
        now = loop_now()
        self.free_at = max(self.free_at, now) + seconds
        return self.free_at - now


class Home:
    """A home has a line and a drawing thread."""

    def __init__(self, megabits, latency, drawing_seconds):
        self.speed = megabits * 125_000
        self.latency = latency
        self.drawing_seconds = drawing_seconds
        self.line = OneAtATime()
        self.thread = OneAtATime()
        self.uploads = Uploads()
        self.answers = defaultdict(list)
        self.causes = set()
        """These are the limits that the log has blamed."""

    async def draw(self, file, _):
        await asyncio.sleep(self.thread.seconds_until_done(self.drawing_seconds))
        return bytes(file.picture_bytes)

    async def carry(self, view):
        """Take a view over the line, and return which look it had."""
        await asyncio.sleep(self.line.seconds_until_done(view.size / self.speed) + self.latency)
        return PICTURE if view.contents else WORDS

    def warn(self, _, extra):
        """Stand in for the log's warning, which a busy evening gives thousands of times."""
        self.causes.add(extra["kind"])

    async def tap(self, person, size=OWN_TABLE_BYTES):
        """Send someone their table, and note how that went."""
        began = loop_now()
        look = await self.uploads.send(table_of(person, size), Audience(person=person), self.carry)
        self.answers[person].append(Answer(began, loop_now() - began, look))

    async def play(self, people, seconds, size=OWN_TABLE_BYTES):
        """Have each person tap every two seconds, with their taps spread evenly."""

        async def keep_tapping(index, person):
            await asyncio.sleep(2 * index / len(people))
            for _ in range(seconds // 2):
                next_tap = loop_now() + 2
                await self.tap(person, size)
                await asyncio.sleep(next_tap - loop_now())

        await asyncio.gather(*(keep_tapping(index, person) for index, person in enumerate(people)))

    def looks(self, people, since=0):
        """Return the look of each answer that some people have had since a time."""
        return [answer.look for person in people for answer in self.answers[person] if answer.began >= since]

    def changes_of_look(self, person):
        return sum(earlier != later for earlier, later in pairwise(self.looks([person])))

    def slowest(self, after=-1):
        """Return how long the slowest answer took, of those that began after a time."""
        return max(answer.seconds for answers in self.answers.values() for answer in answers if answer.began > after)


@pytest.fixture
def evening(monkeypatch):
    """Return a function that plays out a story in a new home, and returns the home."""

    def run(story, megabits=1, latency=0.08, drawing_seconds=0.01):
        home = Home(megabits, latency, drawing_seconds)
        monkeypatch.setattr(rendering, "_drawn", home.draw)
        monkeypatch.setattr(uploads.log, "warning", home.warn)

        async def told():
            await story(home)

        virtual_time.run(told())
        return home

    return run


@pytest.mark.parametrize(
    ("count", "megabits", "latency"), [(14, 1, 0.08), (70, 5, 0.08), (40, 100, 0.5), (2, 100, 1.2)]
)
def test_a_line_with_room_gives_everyone_the_felt_and_is_not_blamed(evening, count, megabits, latency):
    home = evening(lambda home: home.play(range(count), 60), megabits, latency)
    assert set(home.looks(range(count))) == {PICTURE}
    assert home.causes == set()


@pytest.mark.parametrize(("count", "megabits"), [(25, 1), (60, 1), (150, 1), (150, 5)])
def test_past_its_limit_every_tap_is_in_time_and_looks_do_not_flicker(evening, count, megabits):
    home = evening(lambda home: home.play(range(count), 120), megabits)
    assert home.slowest() < 3
    assert home.causes == {"line"}
    assert 0 < home.looks(range(count), since=60).count(PICTURE) < count * 30
    assert max(home.changes_of_look(person) for person in range(count)) <= 4


def test_a_slower_line_than_was_assumed_is_learnt(evening):
    home = evening(lambda home: home.play(range(20), 120), megabits=0.4)
    assert home.slowest(after=15) < 3


def test_the_felt_comes_back_after_a_surge(evening):
    home = evening(lambda home: asyncio.gather(home.play(range(10), 80), home.play(range(10, 150), 20)))
    assert WORDS in home.looks(range(10))
    assert set(home.looks(range(10), since=20 + PLAIN_SECONDS + 5)) == {PICTURE}


def test_a_shared_table_keeps_its_picture_while_own_tables_lose_theirs(evening):
    home = evening(lambda home: asyncio.gather(home.play([CHANNEL], 60, SEVEN_SEATS_BYTES), home.play(range(60), 60)))
    assert set(home.looks([CHANNEL])) == {PICTURE}
    assert WORDS in home.looks(range(60))


def test_a_slow_processor_is_told_from_a_slow_line(evening):
    home = evening(lambda home: home.play(range(40), 60), megabits=100, drawing_seconds=0.1)
    assert home.slowest() < 3
    assert home.causes == {"processor"}


def test_someone_has_one_upload_in_flight(evening):
    home = evening(lambda home: asyncio.gather(home.tap(1), home.tap(1), home.tap(2)))
    assert sorted(home.looks([1])) == [PICTURE, WORDS]
    assert home.looks([2]) == [PICTURE]
