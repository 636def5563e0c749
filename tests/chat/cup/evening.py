"""A cup in the club's channel, played by taps."""

import re

from bot.engine.cup.flow import READING_SECONDS
from tests.chat.club import answer, nodes, text

MORE_NAMES = (
    "Ida Jo Kit Lou Max Ned Oz Pia Quin Ray Sue Tom Uma Val Wes Xia Yan Zoe Abe Bea Cal Dot".split()  # noqa: SIM905
)
REST = 6
"""Seconds in which a cup's public messages catch up."""


class CupEvening:
    def __init__(self, club):
        self.club, self.mine = club, {}

    async def call(self, entrants, **options):
        """Ann calls it, and is the first of them."""
        club = self.club
        self.people = [*club.people, *map(club.member, MORE_NAMES[: max(entrants - len(club.people), 0)])][:entrants]
        self.controls = answer(await club.slash(club.ann, "cup", **options))
        for person in self.people:
            await self.join(person)
        return self

    @property
    def message(self):
        """The cup's own."""
        stored = "SELECT message FROM cups WHERE channel = ? ORDER BY called_at DESC"
        ((posted,), *_) = self.club.db.read_by_key(stored, (self.club.channel.id,))
        return next(one for one in self.club.public() if one.id == posted)

    @property
    def nodes(self):
        return nodes(self.message)

    async def tap(self, who, label):
        return answer(await self.club.tap(who, label, self.message))

    async def join(self, who):
        self.mine[who.id] = await self.tap(who, "Join")
        return self.mine[who.id]

    async def start(self):
        await self.club.tap(self.club.ann, "Start now", self.controls)
        await self.club.wait(REST)

    def sees(self, who):
        return text(self.mine[who.id])

    async def hands(self, who, *deals, stake=1):
        """In a heat, standing on each."""
        message = self.mine[who.id]
        for cards in deals:
            self.club.stack(cards)
            await self.club.tap(who, f"Stake {stake}", message)
            if ":stand" in str(nodes(message)):
                await self.club.tap(who, "Stand", message)

    async def end_heat(self, seconds=60):
        await self.club.wait(max(seconds, READING_SECONDS))
        await self.club.wait(REST)

    async def final_hand(self, stakes, cards):
        """`stakes` are by person. Everyone stands."""
        self.club.stack(cards)
        for who, stake in stakes.items():
            await self.club.tap(who, f"Stake {stake}")
        for who in stakes:
            await self.club.tap(who, "Stand")

    @property
    def podium(self):
        """The last public message that is not a mention of the players."""
        return [one for one in self.club.public() if not re.match(r"<@.*!", text(one))][-1]

    @property
    def finalists_call(self):
        return next(one for one in reversed(self.club.public()) if re.match(r"<@.*!", text(one)))


def all_beat_the_dealer(seats):
    return " ".join([*"Ts Td Th Tc Js Jd Jh".split()[:seats], "9h", *"Ks Kd Kh Kc Qs Qd Qh".split()[:seats], "8c"])  # noqa: SIM905
