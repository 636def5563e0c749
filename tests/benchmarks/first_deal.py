"""Time the first `/deal` after a restart, beside that of another checkout.

python -m tests.benchmarks.first_deal OTHER_CHECKOUT
"""

import asyncio
import sys
from statistics import median

from tests.rig.wire import CHECKOUT, HOLECARD_RUN, Wire

RESTARTS = 15


async def first_deal(wire):
    await wire.restart()
    reply = await wire.slash(wire.user("Ann"), wire.channels[0], "deal", alone=True)
    await wire.settle()
    return reply.latency * 1000


async def main(other_checkout):
    other_run = [word.replace(repr(str(CHECKOUT)), repr(other_checkout)) for word in HOLECARD_RUN]
    async with Wire() as ours, Wire() as other:
        for wire, command in ((ours, HOLECARD_RUN), (other, other_run)):
            wire.rest.add_the_card_emojis()
            await wire.start(command)
            await wire.settle(1)
        pairs = [(await first_deal(ours), await first_deal(other)) for _ in range(RESTARTS)]
    here, there = map(median, zip(*pairs, strict=True))
    print(f"The first /deal, median of {RESTARTS} restarts: {here:.0f} ms against {there:.0f} ms, {here / there:.2f}x")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
