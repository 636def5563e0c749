"""A whole community types /deal in one channel within ten seconds, and plays on across a kill.

python -m tests.process.crowd [PEOPLE]
"""

import asyncio
import random
import re
import sys
from collections import defaultdict

from tests.process.chaos import behind
from tests.rig.players import cards, exported, moves_on, whose_turn
from tests.rig.wire import Wire


class Crowd:
    def __init__(self, wire, size):
        self.wire = wire
        self.channel = wire.channels[0]
        self.people = {f"P{number}": wire.user(f"P{number}") for number in range(size)}
        self.own = {}
        self.viewers = defaultdict(set)
        wire.rest.on_shown = self._note_viewers

    def _note_viewers(self, message):
        for custom_id in message.buttons.values():
            if custom_id.startswith("own"):
                self.viewers[custom_id.split(":")[1]].add(message.only_for)

    async def arrive(self, name, delay):
        """Have someone type /deal after a delay, and return the seconds until they had cards or `Play alone`."""
        await asyncio.sleep(delay)
        started = asyncio.get_running_loop().time()
        reply = await self.wire.slash(self.people[name], self.channel, "deal")

        def served():
            if reply.private:
                return "Play alone" in reply.private.buttons or cards(reply.private)
            return reply.message and re.search(rf"\b{name}(,| won| lost| even)", reply.message.alt_text)

        await self.wire.until(served)
        waited = asyncio.get_running_loop().time() - started
        if reply.private:
            self.own[name] = reply.private
        return waited

    async def move(self, name, delay):
        await asyncio.sleep(delay)
        table = self.own[name]
        before = table.buttons
        await self.wire.click(self.people[name], table, "Stand" if "Stand" in before else moves_on(table)[0])
        await self.wire.until(lambda: table.buttons != before)
        assert f"**{name}**" in table.text, table.text

    async def everyone_moves(self, rng, within):
        await asyncio.gather(*(self.move(name, rng.uniform(0, within)) for name in self.own))
        table = self.wire.table(self.channel)
        for name in whose_turn(table):
            await self.wire.click(self.people[name], table, "Stand")


async def run(size=300, within=10.0, rig=Wire):
    rng = random.Random(1)
    async with rig(latency=0.1) as wire:
        crowd = Crowd(wire, size)
        await wire.start()
        waits = await asyncio.gather(*(crowd.arrive(name, rng.uniform(0, within)) for name in crowd.people))
        await crowd.everyone_moves(rng, within / 4)
        await wire.restart()
        for _ in range(3):
            await crowd.everyone_moves(rng, within / 4)
        await wire.until(lambda: not behind(wire))
        await wire.settle()
        assert len([message for message in wire.messages(crowd.channel) if message.buttons]) == 1
        assert all(len(viewers) == 1 and None not in viewers for viewers in crowd.viewers.values())
        rounds = await exported(wire)
        assert {str(crowd.people[name]) for name in crowd.own} <= {
            user for round_ in rounds for user in round_["players"]
        }
        assert "Traceback" not in wire.output(), wire.output()
        return {
            "people": size,
            "own tables": len(crowd.viewers),
            "rounds": len(rounds),
            "longest wait": round(max(waits), 2),
        }


if __name__ == "__main__":
    tally = asyncio.run(run(*map(int, sys.argv[1:])))
    print(tally)
    sys.exit(tally["longest wait"] > 3)
