"""Measure cups at their largest, and many at once, against a rig that allows Discord's 50 requests a second.

python -m tests.benchmarks.cups [crowded weekly finals]
"""

import asyncio
import random
import sys
import time
from collections import Counter
from dataclasses import replace
from math import inf

from bot.engine.cup.state import HANDS, HEATS
from bot.league.settings import WeeklyCup
from bot.preferences import Look
from bot.store.db.database import Database
from bot.store.league import settings
from tests import virtual_time
from tests.chat.club import MINUTE
from tests.evening.people import Person
from tests.process.cup import Evening
from tests.rig.in_process import InProcess
from tests.rig.players import exported
from tests.rig.uplink import Uplink
from tests.rig.wire import Wire


async def crowded(entrants=500, megabits=1):
    """Play one cup in real time, with the bot in its own process."""
    async with Wire() as wire:
        wire.rest.add_the_card_emojis()
        evening = Evening(wire, entrants)
        await wire.start()
        await wire.settle(1)
        wire.rest.latency = 0.08
        wire.rest.uplink = Uplink(megabits)
        called = await wire.slash(evening.people["P0"], evening.channel, "cup")
        evening.message = called.message
        messages = await asyncio.gather(*map(evening.join, evening.people))
        began = time.perf_counter()
        await evening.tap("P0", called.private, "Start now")
        async with asyncio.timeout(30 * MINUTE):
            await asyncio.gather(*map(evening.play, evening.people, messages, [inf] * entrants))
        minutes = (time.perf_counter() - began) / MINUTE
        await wire.settle(6)
        rounds = await exported(wire)
        hands = Counter(round_["players"][0] for round_ in rounds if round_["cup_stage"] != "final")
        replies = wire.rest.replies.values()
        return {
            "taps": len(replies),
            "acknowledged in 3 s": round(sum(bool(reply.kind) for reply in replies) / len(replies), 4),
            "shown in 3 s": round(sum(took <= 3 for _, took in evening.taps) / len(evening.taps), 4),
            "backers": len(evening.backers),
            "hands lost": entrants * HANDS * HEATS - hands.total(),
            "rounds with a timeout": sum(bool(round_["timeouts"]) for round_ in rounds),
            "minutes to the podium": round(minutes, 1),
            "lines of log": len(wire.output().splitlines()),
        }


async def hold_weekly_cups(wire):
    """Give each of the rig's channels a server of its own, with a cup there on Fridays at 20:00."""
    db = await Database.open(wire.database)
    for channel in wire.channels:
        wire.servers[channel] = guild = next(wire.rest.ids)
        cup = WeeklyCup(channel)
        await settings.change(
            db, guild, time.time(), lambda old, cup=cup: replace(old, weekly_cup=cup, look=Look.COMPACT)
        )
    await db.close()
    await wire.start()


async def weekly(servers=1000):
    """Let every server's cup go up at 19:50, and be called off at 20:00 for want of entrants."""
    async with InProcess(channels=servers, latency=0.08) as wire:
        await hold_weekly_cups(wire)
        await asyncio.sleep(7 * MINUTE)
        posted = sum(len(wire.messages(channel)) == 1 for channel in wire.channels)
        await asyncio.sleep(9 * MINUTE)
        ended = sum("called off" in message.text for channel in wire.channels for message in wire.messages(channel))
        return {"posted by 19:52": posted, "ended by 20:01": ended, "429s": wire.rest.over_the_limit}


async def finals(servers=100, entrants=10):
    """Play every server's cup at once, to its podium."""
    async with InProcess(channels=servers, latency=0.08) as wire:
        await hold_weekly_cups(wire)
        await asyncio.sleep(13 * MINUTE)
        rng = random.Random(1)

        def count(words, channel):
            return sum(words in message.text for message in wire.messages(channel))

        async def play(channel):
            people = [Person(wire, f"P{number}", channel, rng) for number in range(entrants)]
            await asyncio.gather(*(person.enter_the_cup(lambda: count("wins the cup", channel)) for person in people))

        async with asyncio.timeout(30 * MINUTE):
            await asyncio.gather(*map(play, wire.channels))
        mentioned = sum(count("you are in the final", channel) == 1 for channel in wire.channels)
        return {"finals whose players were mentioned": mentioned, "429s": wire.rest.over_the_limit}


if __name__ == "__main__":
    runners = {crowded: asyncio.run, weekly: virtual_time.run, finals: virtual_time.run}
    for measure, runner in runners.items():
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(measure.__name__, runner(measure()))
