"""These tests check each rule that decides whether a message gets its picture, one rule at a time.

The line is taken to carry 125,000 bytes a second. A private picture may take 1.5 seconds, or 0.7 while it makes way.
"""

import asyncio

import pytest

from bot.chat.kit import rendering
from bot.chat.kit.audience import Audience
from bot.chat.kit.layout import Attachment, Message, note, picture
from bot.chat.kit.uploads import Uploads
from tests.virtual_time import in_virtual_time

ANN = Audience(person=1)
BO = Audience(person=2)
CHANNEL = Audience()
FIRST_FLIGHT_BYTES = 14_600


@pytest.fixture
def uploads(monkeypatch):
    async def draw_at_once(file, _language):
        return bytes(file.picture_bytes)

    monkeypatch.setattr(rendering, "_drawn", draw_at_once)
    return Uploads()


async def carry(view):
    """Take a view a little more slowly than the line is thought to, so that its speed is not thought any higher."""
    await asyncio.sleep(view.size / 95_000)
    return "picture" if view.has_pictures else "words"


async def show(uploads, audience, size=10_000, subject="", **options):
    """Send a message with a picture of some size, and return whether it went as "picture" or "words"."""
    file = Attachment("table.png", None, size)
    message = Message([picture(file, "A table")], [file], subject=subject)
    return await uploads.send(message, audience, carry, **options)


@pytest.mark.parametrize(
    ("audience", "waited", "look"),
    [(ANN, 1.4, "picture"), (ANN, 1.45, "words"), (CHANNEL, 2.1, "picture"), (CHANNEL, 2.15, "words")],
)
@in_virtual_time
async def test_the_time_that_an_answer_has_waited_counts_against_its_picture(uploads, audience, waited, look):
    assert await show(uploads, audience, waited=waited) == look


@in_virtual_time
async def test_a_post_that_can_wait_keeps_a_picture_that_would_be_late(uploads):
    assert await show(uploads, CHANNEL, size=500_000) == "words"
    assert await show(uploads, CHANNEL, size=500_000, can_wait=True) == "picture"


@in_virtual_time
async def test_a_table_that_loses_its_picture_goes_without_for_fifteen_seconds(uploads):
    assert await show(uploads, ANN, subject="table", waited=3) == "words"
    await asyncio.sleep(14.5)
    assert await show(uploads, ANN, subject="table") == "words"
    await asyncio.sleep(0.5)
    assert await show(uploads, ANN, subject="table") == "picture"


@pytest.mark.parametrize(("audience", "subject"), [(BO, "table"), (ANN, "another table"), (ANN, "")])
@in_virtual_time
async def test_a_lost_picture_holds_back_no_other_reader_or_subject(uploads, audience, subject):
    await show(uploads, ANN, subject="table", waited=3)
    await show(uploads, ANN, subject="", waited=3)
    assert await show(uploads, audience, subject=subject) == "picture"


@pytest.mark.parametrize(("size", "look"), [(FIRST_FLIGHT_BYTES, "picture"), (FIRST_FLIGHT_BYTES + 1, "words")])
@in_virtual_time
async def test_a_picture_larger_than_the_first_flight_waits_twice_for_the_bytes_ahead(uploads, size, look):
    ahead = asyncio.create_task(show(uploads, BO, size=95_000))
    await asyncio.sleep(0.01)
    assert await show(uploads, ANN, size) == look
    assert await ahead == "picture"


@pytest.mark.parametrize(
    ("public_size", "seconds_later", "look"),
    [
        (FIRST_FLIGHT_BYTES, 1, "picture"),
        (FIRST_FLIGHT_BYTES + 1, 14, "words"),
        (FIRST_FLIGHT_BYTES + 1, 15, "picture"),
    ],
)
@in_virtual_time
async def test_private_pictures_make_way_after_a_public_picture_larger_than_the_first_flight(
    uploads, public_size, seconds_later, look
):
    await show(uploads, CHANNEL, public_size)
    await asyncio.sleep(seconds_later)
    assert await show(uploads, ANN, waited=1) == look


@in_virtual_time
async def test_a_run_of_words_leaves_no_time_for_a_picture_until_it_is_over(uploads):
    for _ in range(100):
        await uploads.send(note("x" * 3000), CHANNEL, carry)
    assert await show(uploads, ANN, size=60_000) == "words"
    await asyncio.sleep(3)
    assert await show(uploads, ANN, size=60_000) == "picture"
