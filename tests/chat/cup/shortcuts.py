"""This module sets a scene by asking the running bot's own tables and cups, which is quicker than tapping."""

from contextlib import asynccontextmanager

from bot.engine.cup.flow import READING_SECONDS
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from tests.chat.club import LOSE, WIN, answer
from tests.chat.cup.evening import REST, CupEvening


@asynccontextmanager
async def inside_the_bot(club):
    """Yield the bot, to be called as its own tasks would call it, and then let its messages catch up."""
    with club.env._bot_scope(), club.env.time_context():
        yield club.bot
    await club.env.settle()


def actor(person):
    return c.Actor(person.id, person.name, username=person.name)


async def play_rounds(club, location, stakes, *deals):
    """Play these deals at an open table, where everyone stands, and then update the table's public message.

    `stakes` maps each player to their stake. A private message shows the rounds only after its owner's next tap.
    """
    async with inside_the_bot(club) as bot:
        for cards in deals:
            club.stack(cards)
            for person, stake in stakes.items():
                await bot.tables.request(location, c.Stake(actor(person), stake))
            while asked := bot.registry.view(location).asked:
                await bot.tables.request(location, c.Play(c.Actor(asked[0].id, asked[0].name), Move.STAND))
        if message := bot.requests.shared.messages.get(location):
            message.fall_behind()
            await message.update()


class StagedCup(CupEvening):
    """A staged cup is called with `/cup`, and can then be taken on without taps."""

    @property
    def id(self):
        """Return the id of the cup that is running in the club's channel."""
        return self.club.bot.registry.cups[self.club.location].id

    async def call(self, entrants, tapping=(), **options):
        """Have Ann call a cup, and so many people join it. Only those who are `tapping` get a private message."""
        club = self.club
        self.people = club.people[:entrants]
        self.controls = answer(await club.slash(club.ann, "cup", **options))
        await self.stage_entries(self.people)
        for person in tapping:
            await self.join(person)
        return self

    async def start(self):
        async with inside_the_bot(self.club) as bot:
            await bot.cups.start(self.club.location, self.id, actor(self.club.ann))
        await self.club.wait(REST)

    async def stage_entries(self, people):
        async with inside_the_bot(self.club) as bot:
            for person in people:
                await bot.cups.join(self.club.location, self.id, actor(person))

    async def stage_heat_hands(self, who, *deals, stake=1):
        await play_rounds(self.club, self.club.location.heat(self.id, who.id), {who: stake}, *deals)

    async def stage_final_hands(self, stakes, *deals):
        await play_rounds(self.club, self.club.location.final(self.id), stakes, *deals)

    async def skip_the_heats(self):
        """End both heats with no more hands played, and wait until the messages have caught up."""
        for _ in range(2):
            async with inside_the_bot(self.club) as bot:
                for location in bot.registry.locations_in(self.club.guild.id):
                    await bot.tables.apply_event(location, c.Abandon())
            await self.club.wait(READING_SECONDS)
        await self.club.wait(REST)


async def in_the_first_heat(club, entrants=8, tapping=()):
    """Call a cup and start it. A cup that is too small for heats goes straight to its one table."""
    cup = await StagedCup(club).call(entrants, tapping)
    await cup.start()
    return cup


async def in_the_final(club, tapping=()):
    """Take a cup of eight up to its final, for which Ann, Bo, Cy and Dee qualify in that order."""
    cup = await in_the_first_heat(club, tapping=tapping)
    for stake, person in zip((3, 2, 1), club.people, strict=False):
        await cup.stage_heat_hands(person, WIN, stake=stake)
    await cup.stage_heat_hands(club.dee, LOSE)
    await cup.skip_the_heats()
    return cup
