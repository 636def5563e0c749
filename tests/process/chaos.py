"""Tap at random, in and out of turn, in servers and groups, while requests fail, connections drop and the bot dies.

Meanwhile its host closes terminals, backs up and restores, and visitors ask to be forgotten or take breaks.

    python -m tests.process.chaos [TABLES KILLS SEED]

The seed fixes the players' and the faults' choices. The cards and the order of events differ from run to run.
"""

import asyncio
import copy
import json
import random
import re
import sqlite3
import sys
from collections import Counter, deque
from contextlib import closing, suppress
from itertools import cycle

from tests.process.chaos_host import Host, Visitors
from tests.rig.forking import ForkingWire
from tests.rig.players import cards, exported, moves_on, round_number, whose_turn
from tests.rig.venues import AMONG_PEOPLE, IN_A_SERVER
from tests.rig.wire import ADMIN

GAMES = [
    {"rules": "home", "insurance": True},
    {"rules": "casino", "surrender": True, "pace": "together"},
    {"rules": "fun21", "dealer": "rotate"},
    {"rules": "points"},
    {"rules": "pontoon", "dealer": "rotate"},
]
LEAST_OWN_ROUNDS = 6
"""A run goes on until so many rounds at own tables are stored, however slow the machine or unlucky the taps."""


class Witness:
    """A witness remembers everything that the bot has shown."""

    def __init__(self):
        self.versions = {}
        self.cards = {}
        self.leaks = 0
        self.friends = {}
        """This maps each conversation, or channel of a server without the bot, to the only people who play there."""

    def see(self, message):
        named = set(re.findall(r"Friend\d+\w", message.text + message.alt_text))
        self.leaks += not named <= set(self.friends.get(int(message.data["channel_id"]), ()))
        if picture := picture_of(message):
            game, version = picture
            self.leaks += not message.only_for and any(tap.startswith("own") for tap in message.buttons.values())
            self.versions[game] = max(self.versions.get(game, 0), version)
            if number := round_number(message):
                code = f"{game}-{number}"
                self.cards[code] = self.cards.get(code, Counter()) | Counter(cards(message))

    def check_tables(self, stored):
        for _, table in stored.values():
            assert table["version"] >= self.versions.get(table["id"], 0), f"a move shown at {table['id']} is lost"

    def check_rounds(self, rounds):
        dealt = {round_["round"]: Counter(round_["cards"].split()) for round_ in rounds}
        assert not self.leaks, "an own table was shown in public, or a name outside its conversation"
        assert len(dealt) == len(rounds), "a round settled twice"
        for code, shown in self.cards.items():
            assert shown <= dealt.get(code, Counter()), f"round {code} showed cards that its record lacks"

    def start_afresh(self, rounds):
        """Check the rounds that have settled, and then forget what was shown, since a restore is about to undo it."""
        settled = {round_["round"] for round_ in rounds}
        self.cards = {code: shown for code, shown in self.cards.items() if code in settled}
        self.check_rounds(rounds)
        self.versions = {}
        self.cards = {}


def picture_of(message):
    """Return the game's id and version from a table's buttons, or None if the message shows no table."""
    for custom_id in message.buttons.values():
        if custom_id.startswith(("table:", "own:")):
            _, game, version, *_ = custom_id.split(":")
            return game, int(version)
    return None


def stored_tables(wire):
    """Return each stored table's message id and snapshot, by its channel and owner."""
    with closing(sqlite3.connect(f"file:{wire.database}?mode=ro", uri=True)) as connection:
        rows = connection.execute("SELECT channel, owner, message, snapshot FROM tables")
        return {(channel, owner): (message, json.loads(snapshot)) for channel, owner, message, snapshot in rows}


def rounds_played_by(wire, users):
    """Return how many stored rounds these people have played between them."""
    with closing(sqlite3.connect(f"file:{wire.database}?mode=ro", uri=True)) as connection:
        rows = connection.execute("SELECT user FROM seats JOIN players ON players.id = seats.player")
        return sum(user in users for (user,) in rows)


def behind(wire):
    """Return the channels whose shared table's message is missing, or does not show the table's newest state."""
    return [
        channel
        for (channel, owner), (message, table) in stored_tables(wire).items()
        if not (owner or channel in wire.venues)  # There it stays behind until the next tap.
        and (
            message not in wire.rest.channels[channel]
            or picture_of(wire.rest.channels[channel][message]) != (table["id"], table["version"])
        )
    ]


async def keep_acting(act, rng, tally):
    while True:
        await asyncio.sleep(rng.uniform(0, 0.25))
        with suppress(TimeoutError):  # The bot was killed, or its answer was spoiled.
            async with asyncio.timeout(1):  # Python 3.11's wait_for can swallow the cancellation that ends a run.
                await act()
            tally["answered"] += 1


async def fidget_alone(wire, user, rng, tally):
    """Keep playing at random at an own table, in any channel and on any of its messages, however old."""
    messages = deque(maxlen=3)

    async def act():
        tappable = [message for message in messages if message.buttons]
        if not tappable or rng.random() < 0.15:
            command, options = rng.choice([("deal", {"alone": True})] * 4 + [("hit", {}), ("stand", {})])
            if private := (await wire.slash(user, rng.choice(wire.channels), command, **options)).private:
                messages.append(private)
        else:
            picture = copy.copy(rng.choice([tappable[-1], *tappable]))
            label = rng.choice(list(picture.buttons))
            await asyncio.gather(*(wire.click(user, picture, label) for _ in range(rng.choice([1, 1, 2]))))

    await keep_acting(act, rng, tally)


async def fidget(wire, channel, people, game, rng, tally):
    """Keep tapping and typing at random at a channel's shared table, in and out of turn."""

    async def act():
        table = wire.table(channel)
        user = rng.choice(list(people.values()))
        chance = rng.random()
        typist = wire.venues[channel].has_the_app[0] if channel in wire.venues else user
        if table is None:
            await wire.slash(typist, channel, "table open", turn_seconds=10, **game)
        elif chance < 0.1:
            await wire.slash(typist, channel, rng.choice(["deal", "hit", "stand", "table show", "leave"]))
        elif chance < 0.35:
            picture = copy.copy(table)
            label = rng.choice(list(table.buttons))
            await asyncio.gather(*(wire.click(user, picture, label) for _ in range(2)))
        else:
            await wire.click(
                people.get(rng.choice(whose_turn(table) or [""]), user), table, rng.choice(moves_on(table))
            )

    await keep_acting(act, rng, tally)


async def finish_game(wire, channel, people, moderator):
    """Close the table and play its last round out, which a stuck table would not allow."""
    await wire.slash(moderator, channel, "table close")
    for _ in range(400):
        await asyncio.sleep(0.05)
        table = wire.table(channel)
        if "Play again" in table.buttons:
            return
        for name in whose_turn(table):
            await wire.click(people[name], table, random.choice(moves_on(table)))
    raise AssertionError(f"the table in {channel} is stuck:\n{table.text}")


async def run(tables, kills, seed):
    rng = random.Random(seed)
    witness = Witness()
    tally = Counter()
    async with ForkingWire(channels=tables, latency=0.01) as wire:
        wire.rest.on_shown = witness.see
        people = {name: wire.user(name) for name in ("Ann", "Bo", "Cy")}
        loners = [wire.user(f"Loner {number}") for number in range(tables // 2)]
        friends = {
            wire.elsewhere(context, next(iter(three.values()))): three
            for number, context in zip(range(max(tables // 5, 1)), cycle((AMONG_PEOPLE, IN_A_SERVER)))
            for three in [{name: wire.user(name, ADMIN) for name in (f"Friend{number}{letter}" for letter in "abc")}]
        }
        witness.friends = friends
        visitors = Visitors(wire, tally)
        host = Host(wire, witness, visitors, tally)
        await wire.start()
        wire.faults.scatter(random.Random(seed), 0.05, r"\w+ (interactions|webhooks|channels)/.*")
        async with asyncio.TaskGroup() as group:
            crowd = [
                group.create_task(
                    fidget(
                        wire,
                        channel,
                        friends.get(channel, people),
                        GAMES[n % len(GAMES)],
                        random.Random(rng.random()),
                        tally,
                    )
                )
                for n, channel in enumerate([*friends, *wire.channels])
            ]
            crowd += [
                group.create_task(fidget_alone(wire, user, random.Random(rng.random()), tally)) for user in loners
            ]
            for number in range(kills):
                wire.deliveries = rng.choice([1, 1, 2])
                await asyncio.sleep(rng.uniform(0.1, 0.6))
                await host.before_stop(number)
                if rng.random() < 0.3:
                    wire.gateway.mishaps.extend(["cut"] * rng.randrange(2))
                    await wire.gateway.drop()
                    tally["dropped connections"] += 1
                await asyncio.sleep(rng.uniform(0.1, 0.6))
                await host.stop(number)
                wire.gateway.mishaps.clear()
                witness.check_tables(stored_tables(wire))
                await host.start(number)
            await asyncio.sleep(1.5)
            await wire.until(lambda: tally["answered"] > 25 * tables, 120)  # A slow machine needs longer.
            await wire.until(lambda: rounds_played_by(wire, loners) >= LEAST_OWN_ROUNDS, 120)
            for player in crowd:
                player.cancel()
        wire.faults.clear()
        await wire.until(lambda: not behind(wire), 60)
        moderator = wire.user("Mod", ADMIN)
        await asyncio.gather(*(finish_game(wire, channel, people, moderator) for channel in wire.channels))
        for channel, three in friends.items():
            (typist,) = wire.venues[channel].has_the_app
            await wire.slash(typist, channel, "table show")  # Its message may be out of reach.
            await finish_game(wire, channel, three, typist)
        await wire.until(lambda: not behind(wire), 60)
        for user in visitors.resting:
            await visitors.check_break(user)
        await asyncio.gather(
            *(wire.slash(user, wire.channels[0], "leave") for user in (*loners, *visitors.unconfirmed))
        )
        await wire.settle()
        assert {table["stage"] for _, table in stored_tables(wire).values()} == {"over"}
        assert wire.rest.mistakes == []
        rounds = await exported(wire)
        tally["own rounds"] = sum(round_["players"][0] in map(str, loners) for round_ in rounds)
        tally["rounds elsewhere"] = sum(int(round_["channel"]) in friends for round_ in rounds)
        witness.check_rounds(rounds)
        await visitors.check()
        assert host.revealed.isdisjoint(round_["proof"]["seed"] for round_ in rounds), "a backup's seed was played"
        assert "Traceback" not in wire.output(), wire.output()[wire.output().index("Traceback") :][:3000]
        return {"stops": kills, "rounds": len(rounds), "faults": wire.faults.injected, **tally}


if __name__ == "__main__":
    print(asyncio.run(run(*map(int, sys.argv[1:] or (50, 100, 1)))))
