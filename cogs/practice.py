"""A private drill."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import command
from discord.ext.commands import Cog

from bot import presets
from bot.advisor.drill import Drill
from bot.chat.client import Holecard
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.layout import Message
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.learning.messages.practice import (
    Answer,
    NewDrill,
    NextHand,
    question_message,
    summary_message,
    verdict_message,
)
from bot.engine.round.referee import game_of
from bot.language.phrases import marked
from bot.sessions.advisor import Advisor
from bot.sessions.door import Door
from bot.sessions.practice import Practice, Pupil
from bot.store.db.database import Database
from bot.store.servers import servers


@dataclass(eq=False)
class Drills(Cog):
    db: Database
    practice: Practice
    advisor: Advisor
    door: Door
    emojis: CardEmojis
    clock: Callable[[], float]

    @command(description=marked("Practise ten hands, with a reason for each answer"), name="practice")
    async def practise(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await reply.send(await self._begin(reply))

    async def again(self, reply: Reply, _: NewDrill) -> None:
        await reply.update(await self._begin(reply))

    async def answer(self, reply: Reply, tap: Answer) -> None:
        drill = await self.practice.answer(await self._pupil(reply), tap.drill, tap.number, tap.move)
        if tap.number >= len(drill.answers):  # A restored backup has set the drill back.
            await reply.update(await self._next(reply, drill))
            return
        given = await asyncio.to_thread(drill.hint, tap.number)
        await reply.update(verdict_message(drill, tap, given, reply.reader.look, self.emojis))

    async def go_on(self, reply: Reply, tap: NextHand) -> None:
        await reply.update(await self._next(reply, await self.practice.find(await self._pupil(reply), tap.drill)))

    async def _begin(self, reply: Reply) -> Message:
        """A server that plays Pontoon practises the usual blackjack."""
        pupil, settings = await self._pupil(reply), await servers.settings(self.db, reply.location.guild)
        rules = settings.own_rules(settings.rules)
        await self.advisor.catch_up()
        drill = await self.practice.begin(
            pupil, rules if game_of(rules).TRAITS.advised else settings.own_rules(presets.DEFAULT)
        )
        return await self._next(reply, drill)

    async def _next(self, reply: Reply, drill: Drill) -> Message:
        if drill.finished:
            return summary_message(drill, await asyncio.to_thread(drill.misses))
        return question_message(drill, reply.reader.look, self.emojis)

    async def _pupil(self, reply: Reply) -> Pupil:
        guild, now = reply.location.guild, self.clock()
        await self.door.check(guild, reply.user, reply.asked_at)
        return Pupil(guild, reply.user, (await servers.settings(self.db, guild)).calendar.local(now).toordinal())


async def setup(bot: Holecard) -> None:
    cog = Drills(bot.db, Practice(bot.db, bot.clock), bot.advisor, bot.tables.door, bot.card_emojis, bot.clock)
    bot.router.on(Answer, cog.answer)
    bot.router.on(NextHand, cog.go_on)
    bot.router.on(NewDrill, cog.again)
    await bot.add_cog(cog)
