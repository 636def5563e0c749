import asyncio
from types import SimpleNamespace

import pytest

from bot.chat.kit.pacer import REQUEST_SECONDS, Pacer
from bot.sessions.sight import loop_now
from tests.virtual_time import in_virtual_time


def guarded(pacer, takes=0):
    """Return a stand-in for a client's HTTP, behind a pacer. It notes when each request reaches it."""

    async def request():
        http.sent_at.append(loop_now())
        await asyncio.sleep(takes)

    http = SimpleNamespace(request=request, sent_at=[], _global_over=asyncio.Event())
    pacer.guard(http)
    return http


@in_virtual_time
async def test_a_thousand_requests_at_once_keep_under_fifty_in_any_second():
    http = guarded(Pacer())
    await asyncio.sleep(60)  # A quiet time saves up no turns.
    await asyncio.gather(*(http.request() for _ in range(1000)))
    seconds_for_fifty = [last - first for first, last in zip(http.sent_at, http.sent_at[49:], strict=False)]
    assert min(seconds_for_fifty) > 1
    assert http.sent_at[-1] < 60 + 26


@in_virtual_time
async def test_a_thousand_background_jobs_hold_up_no_command():
    pacer = Pacer()
    http = guarded(pacer)

    async def job():
        await pacer.background_turn()
        await http.request()

    jobs = asyncio.gather(*(job() for _ in range(1000)))
    await asyncio.sleep(5)
    await http.request()
    assert loop_now() < 5.1
    await jobs


@in_virtual_time
async def test_a_request_that_hangs_is_given_up_and_leaves_the_way_open():
    http = guarded(Pacer(), takes=3600)
    with pytest.raises(TimeoutError):
        await http.request()
    assert loop_now() == pytest.approx(REQUEST_SECONDS)
    assert http._global_over.is_set()
