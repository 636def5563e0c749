"""Measure the waits of people at their own tables, over a home line with 80 ms of latency.

python -m tests.benchmarks.line [felt crowd fair surge refresh shared]
"""

import asyncio
import random
import sys
import time
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf
from statistics import median, quantiles

from tests.rig.messages import Message
from tests.rig.players import moves_on, play_a_move
from tests.rig.uplink import Uplink
from tests.rig.wire import HOLECARD_RUN, Wire

PAUSE = 2
IN_TIME = 3
SECONDS = 60


@dataclass
class Tap:
    at: float
    buttons: dict
    took: float = inf
    felt: bool = False


@dataclass
class Person:
    """A person taps about every two seconds, whether or not their last tap has shown."""

    user: int
    table: Message
    taps: list = field(default_factory=list)

    def see(self, latency):
        """Note how long each waiting tap took to show, if the table has changed since it was made."""
        for tap in self.taps[-30:]:
            if tap.took == inf and tap.buttons != self.table.buttons:
                tap.took = time.perf_counter() + latency / 2 - tap.at
                tap.felt = bool(self.table.alt_text)

    async def play(self, wire, seconds, rng):
        async def click(label):
            with suppress(TimeoutError):
                await wire.click(self.user, self.table, label)

        end = time.perf_counter() + seconds
        await asyncio.sleep(rng.uniform(0, PAUSE))
        async with asyncio.TaskGroup() as clicks:
            while time.perf_counter() < end:
                self.taps.append(Tap(time.perf_counter(), self.table.buttons))
                clicks.create_task(click(rng.choice(moves_on(self.table)[:2])))
                await asyncio.sleep(PAUSE * rng.uniform(0.75, 1.25))


@asynccontextmanager
async def seated(count, megabits, fair=False, command=HOLECARD_RUN):
    async with Wire() as wire:
        wire.rest.add_the_card_emojis()
        await wire.start(command)
        people = {}
        for number in range(count):
            user = wire.user(f"Player {number}")
            table = (await wire.slash(user, wire.channels[0], "deal", alone=True)).message
            people[table.id] = Person(user, table)
        await wire.settle()
        await wire.restart()  # A restarted bot knows nothing of the line.
        await wire.settle(1)
        wire.rest.latency = 0.08
        wire.rest.uplink = Uplink(megabits, fair)
        wire.rest.on_shown = lambda message: message.id in people and people[message.id].see(wire.rest.latency)
        wire.rest.calls.clear()
        wire.rest.pictures.clear()
        yield wire, list(people.values())
        assert "Traceback" not in wire.output(), wire.output()


async def play(wire, people, seconds=SECONDS):
    await asyncio.gather(*(person.play(wire, seconds, random.Random(n)) for n, person in enumerate(people)))


def report(title, people, calls=()):
    taps = [tap for person in people for tap in person.taps]
    changes = [sum(earlier.felt != later.felt for earlier, later in pairwise(person.taps)) for person in people]
    times = sorted(tap.took for tap in taps)
    print(
        f"{title}: of {len(taps):,} taps, {sum(took <= IN_TIME for took in times) / len(taps):.2%} in time and "
        f"{sum(tap.felt for tap in taps) / len(taps):.1%} on the felt. Median {median(times):.2f} s, slowest "
        f"{times[-1]:.2f} s. At most {max(changes)} changes of look for one person."
        + (f" {len(calls) / len(taps):.3f} requests a tap." if calls else "")
    )


async def steady(count, megabits, fair=False, command=HOLECARD_RUN):
    async with seated(count, megabits, fair, command) as (wire, people):
        await play(wire, people)
        await wire.settle()
        report(f"{count} people on {megabits} Mbit/s", people, wire.rest.calls)
        return wire.rest.pictures


async def felt():
    await steady(14, 1)
    sizes = [size / 1000 for size in await steady(70, 5)]
    print(f"Pictures: median {median(sizes):.1f} kB, nine in ten under {quantiles(sizes, n=10)[-1]:.1f} kB")


async def crowd():
    await steady(30, 1)
    await steady(150, 1)


async def fair():
    """Measure a crowd behind a router that takes a packet from each connection in turn."""
    await steady(150, 1, fair=True)


async def surge():
    async with seated(150, 1) as (wire, people):
        ends = time.perf_counter() + 35
        staying = people[:14]
        await asyncio.gather(play(wire, people[14:], 35), play(wire, staying, 35 + SECONDS))
        await wire.settle()
        last = max(tap.at for person in staying for tap in person.taps if not tap.felt)
        print(
            f"150 people on 1 Mbit/s for 35 s, then 14: the last compact table came {max(last - ends, 0):.0f} s later"
        )


async def refresh():
    async with seated(5, 1) as (wire, people):
        channel = wire.channels[0]
        ann = wire.user("Ann")
        bystander = wire.user("Bystander")
        await wire.slash(ann, channel, "deal")
        await wire.slash(bystander, channel, "table show")
        copy = (await wire.slash(bystander, channel, "table show")).private
        playing = asyncio.create_task(play(wire, people, 30))
        async with asyncio.TaskGroup() as clicks:
            while not playing.done():
                clicks.create_task(wire.click(bystander, copy, "Refresh"))
                await asyncio.sleep(0.25)
        report("5 people on 1 Mbit/s, while a bystander taps Refresh four times a second", people)


async def shared():
    async with seated(60, 1) as (wire, people):
        channel = wire.channels[0]
        rng = random.Random(0)
        seven = {name: wire.user(name) for name in ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus")}
        await wire.slash(seven["Ann"], channel, "table open")
        for user in seven.values():
            await wire.click(user, wire.table(channel), "Stake 1")
        await wire.click(seven["Ann"], wire.table(channel), "Start")
        playing = asyncio.create_task(play(wire, people))
        looks = []
        while not playing.done():
            await play_a_move(wire, seven, channel, rng)
            looks.append(bool(wire.table(channel).alt_text))
            await asyncio.sleep(1)
        sizes = [size / 1000 for size in wire.rest.pictures if size > 15_000]
        report("60 people on 1 Mbit/s, beside a table of seven", people)
        print(f"That table had its picture {sum(looks)} times in {len(looks)}, at a median {median(sizes):.1f} kB")


if __name__ == "__main__":
    measures = {measure.__name__: measure for measure in (felt, crowd, fair, surge, refresh, shared)}
    for name in sys.argv[1:] or measures:
        asyncio.run(measures[name]())
