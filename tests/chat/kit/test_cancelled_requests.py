"""These tests cover a request that is cancelled while discord.py is holding back all the others."""

import asyncio

import pytest

from bot.chat.kit.pacer import Pacer
from tests.chat.kit.test_pacer import guarded
from tests.virtual_time import in_virtual_time


@in_virtual_time
async def test_a_request_that_is_cancelled_leaves_the_way_open():
    http = guarded(Pacer(), takes=3600)
    request = asyncio.create_task(http.request())
    await asyncio.sleep(1)
    assert not http._global_over.is_set()
    request.cancel()
    with pytest.raises(asyncio.CancelledError):
        await request
    assert http._global_over.is_set()
