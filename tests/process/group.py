"""Three people, one with the app, play a timed game with a rotating dealer in a group, across a kill and a long pause.

python -m tests.process.group [MINUTES_OF_PAUSE]
"""

import asyncio
import random
import sys

from tests.rig.players import exported, play_a_move, round_number, whose_turn
from tests.rig.venues import AMONG_PEOPLE
from tests.rig.wire import Wire


async def play_until(wire, people, group, wanted):
    rng = random.Random(1)
    for _ in range(300):
        if wanted(wire.table(group)):
            return
        await play_a_move(wire, people, group, rng)
        await wire.settle(0.05)
    raise AssertionError(f"it is stuck:\n{wire.table(group).text}")


async def begin(wire, minutes):
    """Open a timed game in a new group, play into its second round or later, and return the people and the group."""
    people = {name: wire.user(name) for name in ("Ann", "Bo", "Cy")}
    group = wire.elsewhere(AMONG_PEOPLE, people["Ann"])
    await wire.slash(people["Ann"], group, "table open", minutes=minutes, dealer="rotate")
    for user in people.values():
        await wire.click(user, wire.table(group), "Stake 1")
    await wire.click(people["Ann"], wire.table(group), "Start")
    await play_until(wire, people, group, lambda table: round_number(table) > 1 and whose_turn(table))
    return people, group


async def run(pause=20):
    async with Wire() as wire:
        await wire.start()
        people, group = await begin(wire, minutes=max(pause // 2, 1))
        await wire.restart()
        await asyncio.sleep(pause * 60)
        assert not any(round_["timeouts"] for round_ in await exported(wire))
        await play_until(wire, people, group, lambda table: "Play again" in table.buttons)
        rounds = await exported(wire)
        deals = [sum(round_["dealer"] == str(user) for round_ in rounds) for user in people.values()]
        assert len(set(deals)) == 1
        assert not any(round_["timeouts"] for round_ in rounds)
        assert wire.rest.mistakes == []
        assert "Traceback" not in wire.output(), wire.output()
        return {"rounds": len(rounds), "deals each": deals[0], "podium": wire.table(group).text}


if __name__ == "__main__":
    print(asyncio.run(run(*map(int, sys.argv[1:]))))
