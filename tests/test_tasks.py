import asyncio

from bot.tasks import Tasks


async def test_an_answer_begun_after_the_last_wait_is_cancelled_before_it_meets_a_closed_connection():
    async def answer():
        tasks.include_current()
        await asyncio.sleep(0)

    await (tasks := Tasks()).finish()
    await asyncio.wait([late := asyncio.create_task(answer())])
    assert late.cancelled()
