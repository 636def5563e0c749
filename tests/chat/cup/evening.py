"""This module plays a cup in the club's channel, by taps."""

import re

from bot.engine.cup.flow import READING_SECONDS
from tests.chat.club import answer, nodes, text

MORE_NAMES = (
    "Ida Jo Kit Lou Max Ned Oz Pia Quin Ray Sue Tom Uma Val Wes Xia Yan Zoe Abe Bea Cal Dot".split()  # noqa: SIM905
)
REST = 6
"""A cup's public messages catch up within this many seconds."""


class CupEvening:
    def __init__(self, club):
        self.club = club
        self.mine = {}
        """This holds each entrant's private message, by the entrant's id."""

    async def call(self, entrants, **options):
        """Have Ann call a cup, and have so many people join it, with Ann first."""
        club = self.club
        shortfall = max(entrants - len(club.people), 0)
        newcomers = [club.member(name) for name in MORE_NAMES[:shortfall]]
        self.people = [*club.people, *newcomers][:entrants]
        self.controls = answer(await club.slash(club.ann, "cup", **options))
        for person in self.people:
            await self.join(person)
        return self

    @property
    def message(self):
        """Return the public message of the channel's latest cup."""
        sql = "SELECT message FROM cups WHERE channel = ? ORDER BY called_at DESC"
        (message_id,) = self.club.db.read_by_key(sql, (self.club.channel.id,))[0]
        return next(message for message in self.club.public() if message.id == message_id)

    @property
    def nodes(self):
        return nodes(self.message)

    async def tap(self, who, label):
        """Tap a button on the cup's public message, and return the answer."""
        return answer(await self.club.tap(who, label, self.message))

    async def join(self, who):
        self.mine[who.id] = await self.tap(who, "Join")
        return self.mine[who.id]

    async def start(self):
        await self.club.tap(self.club.ann, "Start now", self.controls)
        await self.club.wait(REST)

    def sees(self, who):
        """Return the text of an entrant's private message."""
        return text(self.mine[who.id])

    async def hands(self, who, *deals, stake=1):
        """Have an entrant play these deals in their heat, standing on each."""
        message = self.mine[who.id]
        for cards in deals:
            self.club.stack(cards)
            await self.club.tap(who, f"Stake {stake}", message)
            if ":stand" in str(nodes(message)):
                await self.club.tap(who, "Stand", message)

    async def end_heat(self, seconds=60):
        """Wait until the heat ends for lack of play, and the messages have caught up."""
        await self.club.wait(max(seconds, READING_SECONDS))
        await self.club.wait(REST)

    async def final_hand(self, stakes, cards):
        """Play a hand of the final in which everyone stands. `stakes` maps each finalist to their stake."""
        self.club.stack(cards)
        for who, stake in stakes.items():
            await self.club.tap(who, f"Stake {stake}")
        for who in stakes:
            await self.club.tap(who, "Stand")

    @property
    def podium(self):
        """Return the last public message that is not a call to the finalists."""
        return [message for message in self.club.public() if not _calls_the_finalists(message)][-1]

    @property
    def finalists_call(self):
        return next(message for message in reversed(self.club.public()) if _calls_the_finalists(message))


def all_beat_the_dealer(seats):
    """Return cards that give each of so many seats 20, against the dealer's 17."""
    first_cards = ["Ts", "Td", "Th", "Tc", "Js", "Jd", "Jh"][:seats]
    second_cards = ["Ks", "Kd", "Kh", "Kc", "Qs", "Qd", "Qh"][:seats]
    return " ".join([*first_cards, "9h", *second_cards, "8c"])


def _calls_the_finalists(message):
    return re.match(r"<@.*!", text(message))
