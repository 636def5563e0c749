"""In the chaos check, a host closes terminals, backs up and restores, and visitors ask to be left alone."""

import itertools
import json
import shutil
import signal
from contextlib import suppress

from tests.rig.players import live_files_holding


class Visitors:
    """Each visitor plays a hand, and later asks to be forgotten or takes a break. What the bot confirms must hold."""

    def __init__(self, wire, tally):
        self._wire = wire
        self._tally = tally
        self._names = (f"Visitor-{number}-" for number in itertools.count())
        self._ways = itertools.cycle((self._forget, self._rest, self._ask_the_host))
        self._here = []
        self.forgotten = {}
        self.resting = []
        self.unconfirmed = set()

    async def arrive(self):
        name = next(self._names)
        user = self._wire.user(name)
        self._here.append((user, name))
        self.unconfirmed.add(user)
        with suppress(TimeoutError):
            await self._wire.slash(user, self._wire.channels[0], "deal", alone=True)

    async def go(self):
        while self._here:
            user, name = self._here.pop()
            way = next(self._ways)
            for _ in range(3):
                with suppress(TimeoutError, KeyError):  # A fault spoiled the question or its answer.
                    await way(user, name)
                    self.unconfirmed.remove(user)
                    break

    async def check(self):
        assert not live_files_holding(self._wire, *self.forgotten, *self.forgotten.values()), "someone is not forgotten"
        for user in self.resting[-3:]:
            await self.check_break(user)

    async def check_break(self, user):
        with suppress(TimeoutError):
            answer = (await self._wire.slash(user, self._wire.channels[0], "deal", alone=True)).message
            assert not answer.buttons, "a break has ended early"

    async def _confirm(self, user, command, label, confirmation, **options):
        question = (await self._wire.slash(user, self._wire.channels[0], command, **options)).message
        await self._wire.click(user, question, label)
        await self._wire.until(lambda: confirmation in question.text, 3)

    async def _forget(self, user, name):
        await self._confirm(user, "forgetme", "Here", "You are forgotten")
        self.forgotten[user] = name
        self._tally["forgotten"] += 1

    async def _ask_the_host(self, user, name):
        assert (await self._wire.run("forget", str(user)))[0] == 0
        self.forgotten[user] = name
        self._tally["forgotten by the host"] += 1

    async def _rest(self, user, _):
        await self._confirm(user, "break", "Here", "Enjoy your break", days=1)
        self.resting.append(user)
        self._tally["breaks"] += 1


class Host:
    """The host restores once in every ten stops, by command and by hand in turn, from a backup two stops old."""

    def __init__(self, wire, witness, visitors, tally):
        self._wire = wire
        self._witness = witness
        self._visitors = visitors
        self._tally = tally
        self._backup = wire.folder / "copy.db"
        self.revealed = set()
        """These are the seeds of the rounds that a restore has undone."""

    async def before_stop(self, number):
        if number % 10 == 0:
            for _ in range(3):
                await self._visitors.arrive()
            self._backup.unlink(missing_ok=True)
            assert (await self._wire.run("backup", self._backup))[0] == 0
        elif number % 10 == 1:
            await self._visitors.go()

    async def stop(self, number):
        if number % 4 == 3:
            assert await self._wire.kill(signal.SIGHUP) == 0
            self._tally["closed terminals"] += 1
        else:
            await self._wire.kill()

    async def start(self, number):
        restores = number % 10 == 2
        if restores:
            await self._restore(by_hand=number % 20 > 10)
        await self._wire.restart()
        if restores:
            await self._visitors.check()

    async def _restore(self, by_hand):
        before = await self._export()
        kept = await self._export(HOLECARD_DATABASE=str(self._backup))
        await self._wire.until(lambda: not self._wire.rest.busy)  # A delayed request can outlive the bot that made it.
        self._witness.start_afresh(before)
        self.revealed |= {round_["proof"]["seed"] for round_ in before[len(kept) :]}
        if by_hand:
            shutil.copyfile(self._backup, self._wire.database)
        else:
            assert (await self._wire.run("restore", self._backup))[0] == 0
        self._tally["restores"] += 1

    async def _export(self, **environment):
        return [json.loads(line) for line in (await self._wire.run("export", **environment))[1].splitlines()]
