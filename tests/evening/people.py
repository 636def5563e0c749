"""These people look at their screen every few seconds, and try again when nothing seems to have happened."""

import asyncio
import re
import time
from contextlib import suppress
from math import inf

from tests.rig.players import whose_turn

RETRY_SECONDS = 10
"""Someone whose tap has changed nothing taps again after so long."""
BORED_SECONDS = 100
"""Someone who is waiting does nothing for so long, which is longer than any turn."""


class Person:
    def __init__(self, wire, name, channel, rng):
        self.wire = wire
        self.name = name
        self.channel = channel
        self.id = wire.user(name)
        self._rng = rng
        self._last_try = None, -inf
        self._waiting = None, -inf
        self.dawdles = 0
        """The person takes this many seconds over their first move."""

    async def sit(self, is_done, command=None, **options):
        """Play at a table until `is_done`. Whoever has a `command` types it for as long as they see no table."""
        while await self._looks_again(is_done):
            if table := self._table():
                await self._play(table)
            elif command and self._is_time_to_try(command):
                with suppress(TimeoutError):
                    await self.wire.slash(self.id, self.channel, command, **options)

    async def enter_the_cup(self, is_done):
        while await self._looks_again(is_done):
            if table := self._table():
                await self._play(table)
            elif offer := self._offer_to_back():
                await self._tap(*offer)
            elif (cup := self._cups_message()) and (label := self._way_on(cup)):
                await self._tap(cup, label)

    async def ask_to_be_reminded(self):
        """Tap `Remind me` until that is answered, or for a quarter of an hour."""
        gives_up_at = time.perf_counter() + 15 * 60
        while await self._looks_again(
            lambda: self.is_told("You will be mentioned") or time.perf_counter() > gives_up_at
        ):
            for message in [seen for seen in self._sees() if "Remind me" in seen.buttons]:
                await self._tap(message, "Remind me")

    def is_told(self, words):
        return any(words in message.text for message in self._sees() if message.only_for)

    def _offer_to_back(self):
        """Return a private message that offers a finalist to back, and its first button's label, or else None."""
        if self.is_told("too late to back"):
            return None
        for message in self._sees():
            if message.only_for and "Back a player" in message.text:
                return message, next(iter(message.buttons))
        return None

    async def _looks_again(self, is_done):
        await asyncio.sleep(self._rng.uniform(1.5, 3.5))
        return not is_done()

    def _sees(self):
        return self.wire.rest.seen_by(self.id, self.channel)

    def _table(self):
        """Find the message that shows the latest of a table, which may be a private copy."""
        tables = [message for message in self._sees() if _version(message)]
        table = max(tables, key=lambda message: (_version(message), not message.only_for, message.id), default=None)
        is_a_finals = table and not table.only_for and self._cups_message()
        return None if is_a_finals and self.name not in table.text + table.alt_text else table

    def _cups_message(self):
        headings = re.compile(r"^## 🏆 (The cup|Heat)", re.MULTILINE)
        return next((message for message in self.wire.messages(self.channel) if headings.search(message.text)), None)

    def _way_on(self, cup):
        """Choose the button of the cup's message that they need, if their own message is not keeping up with it."""
        mine = "\n".join(message.text for message in self._sees() if message.only_for)
        if "Starts <t:" in cup.text:
            return None if "You are in the cup" in mine else "Join"
        if "In the final" in cup.text:
            return "Play" if self.name in cup.text else None
        if not mine and "Join" in cup.buttons:
            return "Join"
        waits_for = "The second heat opens" if "Heat 1" in cup.text else "The finalists are named"
        return None if waits_for in mine else "Play"

    async def _play(self, table):
        label = self._next_tap(table)
        if label == "Stand" and self.dawdles:
            await asyncio.sleep(self.dawdles)
            self.dawdles = 0
        elif label:
            await self._tap(table, label)
        elif self._is_bored(table):
            await self._tap(table, "Refresh" if "Refresh" in table.buttons else next(iter(table.buttons)))

    def _next_tap(self, table):
        asked = whose_turn(table)
        if "Stake 1" not in table.buttons:
            move = next((label for label in ("Stand", "No insurance") if label in table.buttons), None)
            return move if self.name in asked or not asked else None
        if "Start" not in table.buttons:
            return None if re.search(rf"In: .*\b{self.name}\b", table.text) else "Stake 1"
        if not re.search(rf"{self.name}\W+stake", table.text + table.alt_text):
            return "Stake 1"
        return "Start" if "anyone seated can" in table.text and f"**{self.name}** starts" in table.text else None

    async def _tap(self, message, label):
        still_there = message.id in self.wire.rest.channels[self.channel] and label in message.buttons
        if still_there and self._is_time_to_try(message.buttons[label]):
            with suppress(TimeoutError):
                await self.wire.click(self.id, message, label)

    def _is_time_to_try(self, what):
        last, at = self._last_try
        if last == what and time.perf_counter() < at + RETRY_SECONDS:
            return False
        self._last_try = what, time.perf_counter()
        return True

    def _is_bored(self, table):
        version, since = self._waiting
        if version != _version(table):
            self._waiting = _version(table), time.perf_counter()
            return False
        return time.perf_counter() > since + BORED_SECONDS


def _version(message):
    """Return the version of the game in play that a message shows, or 0 if it shows none."""
    for custom_id in message.buttons.values():
        kind, *rest = custom_id.split(":")
        if kind in ("table", "own", "heat") and rest[2] != "again":
            return int(rest[1]) + 1
    return 0
