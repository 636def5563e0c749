"""Play the evening once for each kind of request that it makes, each fault and each length of fault.

python -m tests.evening.sweep [SEED [WORDS]]

The seed chooses at which request of its kind a fault begins. With words, only the cases that have them are run.
"""

import asyncio
import multiprocessing
import random
import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count, product
from typing import NamedTuple
from unittest.mock import patch

from tests import virtual_time
from tests.chat.club import MINUTE
from tests.evening.script import Evening
from tests.rig.faults import Fault
from tests.rig.in_process import InProcess
from tests.stacking import stacked_shoes

FAULTS = {
    "400": Fault(status=400, code=987_654),
    "403": Fault(status=403, code=987_654),
    "404": Fault(status=404, code=987_654),
    "429": Fault(status=429),
    "503": Fault(status=503),
    "no answer": Fault(hangs=True),
}
LENGTHS = {"once": 0, "for ten minutes": 10 * MINUTE}
EVERYTHING = "every request"
STORM = 300
"""More failed requests than this to one address, which is one every two seconds, are a storm.

Each tap prompts another try, and discord.py itself sends a request up to five times.
"""


class Case(NamedTuple):
    kind: str
    fault: str
    length: str
    at: int
    """The fault begins after so many requests of its kind."""

    def __str__(self):
        return f"{self.kind} (number {self.at + 1}): {self.fault} {self.length}"


class Saboteur:
    """A saboteur counts the requests of each kind, and spoils the requests that its case names."""

    def __init__(self, places, case):
        self._places = {channel: place for place, channel in places.items()}
        self._case = case
        self.kinds = Counter()
        self.spoiled = Counter()
        self.ends = 0

    def take(self, request):
        route = re.sub(r"t?\d{6,}", "…", request.line)
        place = self._places.get(request.channel, "league")
        kinds = [EVERYTHING, f"{place}: {route}", *[f"{place}: {route} with a picture"] * request.has_files]
        self.kinds.update(kinds)
        case = self._case
        if not case or case.kind not in kinds:
            return Fault()
        if self.kinds[case.kind] == case.at + 1:
            self.ends = time.time() + LENGTHS[case.length]
        elif time.time() >= self.ends:
            return Fault()
        self.spoiled[request.line] += 1
        return FAULTS[case.fault]


class Outcome(NamedTuple):
    faults: list[str]
    kinds: Counter
    was_spoiled: bool


async def _evening(case, seed, stack):
    async with InProcess(channels=4, latency=0.08) as wire:
        evening = Evening(wire, seed)
        await evening.prepare(stack)
        await wire.start()
        wire.rest.faults = saboteur = Saboteur(evening.channels, case)
        await evening.play()
        await asyncio.sleep(max(saboteur.ends - time.time(), 0) + 6 * MINUTE)
        faults = evening.faults()
        kinds = saboteur.kinds.copy()
        await asyncio.sleep(6 * MINUTE)
        lately = [call for call in wire.rest.calls if call.at > time.perf_counter() - 6 * MINUTE]
        if any(call.status >= 400 for call in lately) or len(lately) > 2:
            faults.append(f"it has not come to rest: {lately[-1]}")
        if max(saboteur.spoiled.values(), default=0) > STORM:
            faults.append(f"a storm of {max(saboteur.spoiled.values())} requests")
        return Outcome(faults, kinds, bool(saboteur.spoiled))


def run(case, seed):
    """Play the evening, with the same cards each time for one seed."""
    secrets = count()

    def secret(size):
        return random.Random(f"{seed}.{next(secrets)}").randbytes(size or 32)

    with patch("secrets.token_bytes", secret), stacked_shoes() as stack:
        return virtual_time.run(_evening(case, seed, stack))


def cases(kinds, seed):
    rng = random.Random(seed)
    return [
        Case(kind, fault, length, rng.randrange(kinds[kind] // 2 + 1) if kinds[kind] > 2 else 0)
        for kind, fault, length in product(sorted(kinds), FAULTS, LENGTHS)
    ]


def main(seed="1", words=""):
    clean = run(None, seed)
    assert not clean.faults, clean.faults
    chosen = [case for case in cases(clean.kinds, seed) if re.search(words, str(case))]
    tally = Counter(kinds=len(clean.kinds), runs=len(chosen), failed=0)
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        for case, outcome in zip(chosen, pool.map(run, chosen, [seed] * len(chosen)), strict=True):
            tally["in which the fault struck"] += outcome.was_spoiled
            if outcome.faults:
                tally["failed"] += 1
                print(case, *outcome.faults, sep="\n    ", flush=True)
    print(dict(tally))
    return tally["failed"] > 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
