"""These tests run the real bot on a line that cannot carry its pictures."""

import asyncio
import copy
import signal
from contextlib import suppress

from tests.rig.players import moves_on
from tests.rig.uplink import Uplink


async def test_the_log_and_the_doctor_say_that_the_line_is_the_limit(wire):
    await wire.start()
    assert "is the limit" not in (await wire.run("doctor"))[1]
    wire.rest.uplink = Uplink(0.6)

    async def deal(user):
        with suppress(TimeoutError):
            await wire.slash(user, wire.channels[0], "deal", alone=True)

    people = [wire.user(f"Player {number}") for number in range(20)]
    async with asyncio.timeout(60):
        while "is the limit" not in wire.output():
            await asyncio.gather(*map(deal, people))
    await wire.until(wire.database.with_name("holecard.db.troubles").exists)
    await wire.kill(signal.SIGTERM)
    status, report, _ = await wire.run("doctor")
    assert status == 0
    assert "this computer's line is the limit" in report


async def test_taps_that_cross_an_own_tables_update_upload_nothing_more(wire):
    await wire.start()
    ann = wire.user("Ann")
    table = (await wire.slash(ann, wire.channels[0], "deal", alone=True)).message
    await wire.settle()
    wire.rest.latency = 0.4
    seen = copy.copy(table)
    wire.rest.pictures.clear()
    await asyncio.gather(*(wire.click(ann, seen, moves_on(seen)[1]) for _ in range(5)))
    await wire.settle(1)
    assert len(wire.rest.pictures) == 1
    assert table.buttons != seen.buttons
    assert "moved on" not in table.text
