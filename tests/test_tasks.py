import asyncio

from bot.tasks import Tasks


async def test_an_answer_begun_after_the_last_wait_is_cancelled_before_it_meets_a_closed_connection():
    tasks = Tasks()

    async def answer():
        tasks.include_current()
        await asyncio.sleep(0)

    await tasks.finish()
    late = asyncio.create_task(answer())
    await asyncio.wait([late])
    assert late.cancelled()
