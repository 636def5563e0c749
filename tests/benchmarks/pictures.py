"""Measure what the felt's pictures cost in this checkout and in another, by turns in one run.

python -m tests.benchmarks.pictures OTHER_CHECKOUT [cost throughput seven line]
"""

import argparse
import asyncio
import random
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks.__main__ import PAIRS, SECONDS, ratio, timed_until_graded
from tests.benchmarks.line import steady
from tests.benchmarks.load import bench
from tests.rig.players import play_a_move
from tests.rig.wire import CHECKOUT, HOLECARD_RUN, Wire

TABLES = 64
FEW_TABLES = 8
"""At 64 tables a busy machine drops pictures to keep up. At this many, every tap has its picture."""
MOVES_OF_SEVEN = 150
CROWDS = (24, 25)


def command_for(checkout):
    """Return the command that runs the bot from this checkout's code."""
    return tuple(word.replace(repr(str(CHECKOUT)), repr(str(checkout))) for word in HOLECARD_RUN)


def report_sizes(title, ours, theirs):
    def summary(sizes):
        ninth_decile = quantiles(sizes, n=10)[-1]
        return f"median {median(sizes) / 1000:.1f} kB, nine in ten under {ninth_decile / 1000:.1f}, of {len(sizes):,}"

    print(f"{title}: {summary(ours)}; against {summary(theirs)}")


async def compare_costs(other, tables):
    """Measure processor time and sizes at tables of one. A tap that lost its picture is cheap, so those are counted."""
    async with bench(tables) as ours, bench(tables, other) as theirs:
        bots = (ours, theirs)
        for bot in bots:
            await timed_until_graded(bot, bot.seats, SECONDS)  # This fills the caches.
            bot.wire.rest.pictures.clear()
        costs = {bot: [] for bot in bots}
        taps = dict.fromkeys(bots, 0)
        for _ in range(PAIRS):
            for bot in bots:
                latencies, cpu = await timed_until_graded(bot, bot.seats, SECONDS)
                costs[bot].append(cpu / len(latencies) * 1000)
                taps[bot] += len(latencies)
        print(f"Processor ms a tap at {tables} tables:", ratio(list(zip(costs[ours], costs[theirs], strict=True))))
        print("Pictures a tap:", " against ".join(f"{len(bot.wire.rest.pictures) / taps[bot]:.3f}" for bot in bots))
        print("MB at the peak:", " against ".join(f"{bot.megabytes('VmHWM'):.0f}" for bot in bots))
        report_sizes("A lone hand", ours.wire.rest.pictures, theirs.wire.rest.pictures)


async def cost(other):
    await compare_costs(other, FEW_TABLES)


async def throughput(other):
    await compare_costs(other, TABLES)


async def sizes_of_seven(command):
    async with Wire() as wire:
        await wire.start(command)
        await wire.until(lambda: len(wire.rest.emojis) == 53, 60)
        channel = wire.channels[0]
        people = {name: wire.user(name) for name in ("Ann", "Bo", "Cy", "Dee", "Eli", "Fay", "Gus")}
        await wire.slash(people["Ann"], channel, "table open")
        for user in people.values():
            await wire.click(user, wire.table(channel), "Stake 1")
        await wire.settle()
        wire.rest.pictures.clear()
        await wire.slash(people["Ann"], channel, "deal", stake=1)  # This starts the game in every release.
        await wire.settle()
        rng = random.Random(0)
        for _ in range(MOVES_OF_SEVEN):
            await play_a_move(wire, people, channel, rng)
        return wire.rest.pictures


async def seven(other):
    report_sizes("Seven seats", await sizes_of_seven(HOLECARD_RUN), await sizes_of_seven(other))


async def line(other):
    for count in CROWDS:
        for title, command in (("This checkout", HOLECARD_RUN), ("The other", other)):
            print(title, end=", ")
            await steady(count, 1, command=command)


def main():
    measures = {measure.__name__: measure for measure in (cost, throughput, seven, line)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("measures", nargs="*")
    given = parser.parse_args()
    if not (given.checkout / "bot").is_dir():  # Python would quietly run the installed bot instead.
        parser.error(f"{given.checkout} is not a checkout of Holecard")
    other = command_for(given.checkout.resolve())
    for name in given.measures or measures:
        asyncio.run(measures[name](other))


if __name__ == "__main__":
    main()
