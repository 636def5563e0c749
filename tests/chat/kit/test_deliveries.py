import asyncio
from itertools import pairwise
from types import SimpleNamespace

import discord
import pytest

from bot.chat.kit.deliveries import Deliveries, Delivery
from bot.chat.kit.pacer import Pacer
from bot.sessions.sight import loop_now
from bot.tasks import Tasks
from tests.virtual_time import in_virtual_time


class Post:
    """A post notes when it is tried, and fails with a status until a given time."""

    def __init__(self, status=503, failing_until=0):
        self._error = discord.HTTPException(SimpleNamespace(status=status, reason=""), "")
        self._failing_until = failing_until
        self.tried_at = []

    async def send(self):
        self.tried_at.append(round(loop_now()))
        await asyncio.sleep(0.1)
        if loop_now() < self._failing_until:
            raise self._error


async def deliver(*deliveries):
    """Start some deliveries one after another, and let an hour pass."""
    outbox = Deliveries(Pacer(), Tasks())
    for delivery in deliveries:
        outbox.start(delivery)
        await asyncio.sleep(0.05)
    await asyncio.sleep(3600)


@pytest.mark.parametrize(("status", "longest_pause"), [(503, 60), (429, 60), (403, 300), (400, 300)])
@in_virtual_time
async def test_a_delivery_is_tried_ever_less_often_until_it_lands(status, longest_pause, caplog):
    post = Post(status, failing_until=1200)
    await deliver(Delivery("post the news", 1, post.send))
    pauses = [later - earlier for earlier, later in pairwise(post.tried_at)]
    assert pauses[:3] == [5, 10, 20]
    assert max(pauses) == pytest.approx(longest_pause, abs=1)
    assert post.tried_at[-2] < 1200 <= post.tried_at[-1]
    assert f"Could not post the news: status {status}" in caplog.text


@in_virtual_time
async def test_a_delivery_is_given_up_once_it_is_of_no_use():
    post = Post(failing_until=3600)
    await deliver(Delivery("post", 1, post.send, is_of_use=lambda: loop_now() < 30))
    assert post.tried_at == [0, 5, 15]


@in_virtual_time
async def test_the_latest_of_one_kind_follows_the_try_under_way_and_those_between_are_dropped():
    first = Post()
    second = Post()
    third = Post()
    outbox = Deliveries(Pacer(), Tasks())
    outbox.start(Delivery("post", 1, first.send))
    await asyncio.sleep(0.05)
    outbox.start(Delivery("post", 1, second.send))
    outbox.start(Delivery("post", 1, third.send))
    await asyncio.sleep(60)
    assert len(first.tried_at) == 1
    assert second.tried_at == []
    assert len(third.tried_at) == 1


@in_virtual_time
async def test_a_delivery_that_fails_holds_up_no_other_server_or_subject():
    failing = Post(failing_until=600)
    elsewhere = Post()
    another = Post()
    await deliver(
        Delivery("post", 1, failing.send),
        Delivery("post", 2, elsewhere.send),
        Delivery("post", 1, another.send, subject=2),
    )
    assert elsewhere.tried_at == another.tried_at == [0]
    assert failing.tried_at[-1] >= 600
