"""Play a cup on a 5 Mbit/s line with 80 ms of latency. A tenth wander off, and the bot is killed in every stage.

python -m tests.process.cup [ENTRANTS]
"""

import asyncio
import random
import re
import sys
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise
from math import inf

from tests.rig.players import exported, moves_on, whose_turn
from tests.rig.uplink import Uplink
from tests.rig.wire import Wire

IN_TIME = 3
MOST_MINUTES = 12
KILLS = {"Heat 1 of 2": 20, "Heat 2 of 2": 20, "In the final": 30}
"""The bot is killed this many seconds after the cup's message says these words."""


class Evening:
    def __init__(self, wire, size):
        self.wire = wire
        self.channel = wire.channels[0]
        self.rng = random.Random(1)
        self.people = {f"P{number}": wire.user(f"P{number}") for number in range(size)}
        self.backers = set()
        self.taps = []
        """Each pair is when a tap was made and how long it took to show."""
        self.down = []
        """Each pair is when the bot was killed and when it was back."""

    async def tap(self, name, message, label):
        """Tap a button, and note how long it takes for the message to change or a private answer to come."""
        began = time.perf_counter()
        before = message.data
        took = inf
        reply = None
        with suppress(TimeoutError):
            reply = await self.wire.click(self.people[name], message, label)
            while message.data is before and not reply.private and time.perf_counter() < began + 10:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            took = time.perf_counter() - began + self.wire.rest.latency / 2
        self.taps.append((began, took))
        return reply

    async def join(self, name):
        await asyncio.sleep(self.rng.uniform(0, 20))
        return (await self.tap(name, self.message, "Join")).private

    async def play(self, name, mine, taps_left):
        """Play at an entrant's own message through the heats, and then at the final if they are in it."""
        while "wins the cup" not in self.message.text and taps_left:
            await asyncio.sleep(self.rng.uniform(1.5, 3.5))
            posts = self.wire.messages(self.channel)
            table = next((post for post in reversed(posts) if "table:" in str(post.buttons)), None)
            is_a_finalist = any(
                f"<@{self.people[name]}>" in post.text for post in posts if "in the final!" in post.text
            )
            backing = [label for label, id_ in mine.buttons.items() if id_.startswith("back:") and label != "Undo"]
            if backing and name not in self.backers:
                self.backers.add(name)
                await self.tap(name, mine, self.rng.choice(backing))
            elif table and is_a_finalist:
                staking = "Stake 1" in table.buttons and not re.search(rf"In: .*\b{name}\b", table.text)
                if staking or ("Stand" in table.buttons and name in whose_turn(table)):
                    await self.tap(name, table, self.rng.choice(moves_on(table)[:2]))
            elif "Play" not in mine.buttons and moves_on(mine):
                taps_left -= 1
                await self.tap(name, mine, self.rng.choice(moves_on(mine)[:2]))
            elif "Play" in mine.buttons and _heat(mine) != _heat(self.message):
                # The edit that would have told them of the new heat was lost.
                await self.tap(name, mine, "Play")

    async def kill(self):
        for words, seconds in KILLS.items():
            await self.wire.until(lambda words=words: words in self.message.text, MOST_MINUTES * 60)
            await asyncio.sleep(seconds)
            killed = time.perf_counter()
            await self.wire.restart()
            self.down.append((killed, time.perf_counter()))

    def was_up(self, at):
        """Return whether the bot could answer a tap made then. A tap in flight at a kill has nobody to answer it."""
        return not any(killed - 1 < at < back for killed, back in self.down)


def _heat(message):
    return (re.findall(r"Heat (\d)", message.text) or [None])[0]


def winner_of(rounds):
    """Return who may have won by the rules, going by the export alone. The export lacks the lot that breaks a tie."""
    scores = defaultdict(Counter)
    for round_ in rounds:
        for user, net in zip(round_["players"], round_["net"], strict=True):
            scores[user][round_["cup_stage"]] += net + (round_["cup_stage"] != "final")  # Each hand not dealt loses 1.
    heats = {user: (score["heat 1"] + score["heat 2"], score["heat 2"]) for user, score in scores.items()}
    finalists = {user for user, score in scores.items() if "final" in score}
    assert min(heats[user] for user in finalists) >= max(heats[user] for user in heats.keys() - finalists)
    best = max((scores[user]["final"], heats[user]) for user in finalists)
    return {user for user in finalists if (scores[user]["final"], heats[user]) == best}


async def run(size=200):
    async with Wire() as wire:
        wire.rest.add_the_card_emojis()
        evening = Evening(wire, size)
        await wire.start()
        await wire.settle(1)
        wire.rest.latency = 0.08
        wire.rest.uplink = Uplink(5)
        called = await wire.slash(evening.people["P0"], evening.channel, "cup")
        evening.message = called.message
        messages = await asyncio.gather(*map(evening.join, evening.people))
        began = time.perf_counter()
        await evening.tap("P0", called.private, "Start now")
        patience = [evening.rng.randrange(25) if number % 10 == 9 else inf for number in range(size)]
        async with asyncio.timeout(MOST_MINUTES * 60):
            await asyncio.gather(evening.kill(), *map(evening.play, evening.people, messages, patience))
        minutes = (time.perf_counter() - began) / 60
        await wire.settle(6)
        named = re.search(r"\*\*(\w+)\*\* wins the cup", evening.message.text)[1]
        rounds = await exported(wire)
        assert str(evening.people[named]) in winner_of(rounds)
        assert f"**{named}** wins the cup" in wire.messages(evening.channel)[-1].text
        assert len(wire.messages(evening.channel)) <= 4
        edits = [call.at for call in wire.rest.calls if call.path.endswith(f"messages/{evening.message.id}")]
        assert all(later - earlier >= 5 or not evening.was_up(later - 4) for earlier, later in pairwise(edits))
        assert "Traceback" not in wire.output(), wire.output()
        times = [took for at, took in evening.taps if evening.was_up(at)]
        return {
            "entrants": size,
            "minutes": round(minutes, 1),
            "rounds": len(rounds),
            "taps": len(times),
            "in time": round(sum(took <= IN_TIME for took in times) / len(times), 4),
            "slowest": round(max(times), 2),
            "taps while it was down": len(evening.taps) - len(times),
            "seconds down": round(sum(back - killed for killed, back in evening.down), 1),
        }


if __name__ == "__main__":
    tally = asyncio.run(run(*map(int, sys.argv[1:])))
    print(tally)
    sys.exit(tally["in time"] < 0.99)
