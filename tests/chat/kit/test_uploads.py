"""Who gets pictures on a slow line. The loop's clock jumps from timer to timer, so no test depends on real time."""

import asyncio
from itertools import pairwise

import pytest

from bot.chat.kit import rendering
from bot.chat.kit.audience import Audience
from bot.chat.kit.layout import Attachment, Message, note, picture
from bot.chat.kit.uploads import PLAIN_SECONDS, Uploads
from tests import virtual_time

OWN, SEVEN = 11_000, 29_000


class Home:
    """A line and a drawing thread, each of which does one thing at a time."""

    def __init__(self, megabits, latency, drawing_seconds):
        self.speed, self.latency, self.drawing_seconds = megabits * 125_000, latency, drawing_seconds
        self.line, self.thread, self.shown = asyncio.Lock(), asyncio.Lock(), {}
        self.uploads = Uploads()

    async def draw(self, file, _):
        async with self.thread:
            await asyncio.sleep(self.drawing_seconds)
        return bytes(file.picture_bytes)

    async def carry(self, view):
        async with self.line:
            await asyncio.sleep(view.size / self.speed)
        await asyncio.sleep(self.latency)
        return bool(view.contents)

    async def tap(self, person, size=OWN):
        file, began = Attachment("table.png", None, size), asyncio.get_running_loop().time()
        message = Message([picture(file, "x" * 600)], [file], lambda: note("x" * 600), f"table of {person}")
        felt = await self.uploads.send(message, Audience(person=person), self.carry)
        self.shown.setdefault(person, []).append((began, asyncio.get_running_loop().time() - began, felt))

    async def play(self, people, seconds, size=OWN):
        async def keep_tapping(index, person):
            await asyncio.sleep(2 * index / len(people))
            for _ in range(seconds // 2):
                await asyncio.gather(self.tap(person, size), asyncio.sleep(2))

        await asyncio.gather(*map(keep_tapping, range(len(people)), people))

    def looks(self, people, since=0):
        return [felt for person in people for at, _, felt in self.shown[person] if at >= since]

    @property
    def slowest(self):
        return max(took for taps in self.shown.values() for _, took, _ in taps)


@pytest.fixture
def evening(monkeypatch, caplog):
    def run(story, megabits=1, latency=0.08, drawing_seconds=0.01):
        monkeypatch.setattr(rendering, "_drawn", (home := Home(megabits, latency, drawing_seconds)).draw)

        async def told():
            await story(home)

        virtual_time.run(told())
        home.causes = {record.kind for record in caplog.records}
        return home

    return run


@pytest.mark.parametrize(
    ("count", "megabits", "latency"), [(14, 1, 0.08), (70, 5, 0.08), (40, 100, 0.5), (2, 100, 1.2)]
)
def test_a_line_with_room_gives_everyone_the_felt_and_is_not_blamed(evening, count, megabits, latency):
    home = evening(lambda home: home.play(range(count), 60), megabits, latency)
    assert all(home.looks(range(count)))
    assert home.causes == set()


@pytest.mark.parametrize(("count", "megabits"), [(25, 1), (60, 1), (150, 1), (150, 5)])
def test_past_its_limit_every_tap_is_in_time_and_looks_do_not_flicker(evening, count, megabits):
    home = evening(lambda home: home.play(range(count), 120), megabits)
    assert home.slowest < 3
    assert home.causes == {"line"}
    assert 0 < sum(home.looks(range(count), since=60)) < count * 30
    assert max(sum(a != b for a, b in pairwise(home.looks([one]))) for one in range(count)) <= 4


def test_a_slower_line_than_was_assumed_is_learnt(evening):
    home = evening(lambda home: home.play(range(20), 120), megabits=0.4)
    assert max(took for taps in home.shown.values() for at, took, _ in taps if at > 15) < 3


def test_the_felt_comes_back_after_a_surge(evening):
    home = evening(lambda home: asyncio.gather(home.play(range(10), 80), home.play(range(10, 150), 20)))
    assert not all(home.looks(range(10)))
    assert all(home.looks(range(10), since=20 + PLAIN_SECONDS + 5))


def test_a_shared_table_keeps_its_picture_while_own_tables_lose_theirs(evening):
    home = evening(lambda home: asyncio.gather(home.play([None], 60, SEVEN), home.play(range(60), 60)))
    assert all(home.looks([None]))
    assert not all(home.looks(range(60)))


def test_a_slow_processor_is_told_from_a_slow_line(evening):
    home = evening(lambda home: home.play(range(40), 60), megabits=100, drawing_seconds=0.1)
    assert home.slowest < 3
    assert home.causes == {"processor"}


def test_someone_has_one_upload_in_flight(evening):
    home = evening(lambda home: asyncio.gather(home.tap(1), home.tap(1), home.tap(2)))
    assert sorted(home.looks([1])) == [False, True]
    assert home.looks([2]) == [True]
