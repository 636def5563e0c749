"""Learning to play well."""

from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import command
from discord.ext.commands import Cog

from bot.chat.client import Holecard
from bot.chat.kit.replies import COSTLY, Reply, reply_to
from bot.chat.learning.messages.strategy import strategy_message
from bot.chat.play.messages.hint import hint_message
from bot.chat.play.messages.refusal import reason
from bot.chat.play.messages.table.buttons import HintTap, OwnHintTap
from bot.chat.play.requests import TableRequests
from bot.engine.refusal import Refused
from bot.engine.table import commands as c
from bot.language.phrases import marked
from bot.sessions.advisor import Advisor
from bot.sessions.game_here import game_here
from bot.sessions.tables import Tables
from bot.store.db.database import Database
from bot.store.location import Location


@dataclass(eq=False)
class Advice(Cog):
    db: Database
    tables: Tables
    advisor: Advisor
    requests: TableRequests

    @command(description=marked("Your best move now, and why"))
    async def hint(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await self._hint(reply, self.tables.find(reply.location, reply.user), None)

    @command(description=marked("The best move for every hand under this table's rules"), extras=COSTLY)
    async def strategy(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        terms, decks = await game_here(self.db, self.tables, reply.location, reply.user)
        strategy = await self.advisor.strategy(terms.rules, decks)
        await reply.send(strategy_message(terms.rules, decks, strategy.chart, drawn=reply.reader.sees_pictures))

    async def tap(self, reply: Reply, tap: HintTap) -> None:
        await self._hint(reply, reply.location, tap.saw)

    async def tap_alone(self, reply: Reply, tap: OwnHintTap) -> None:
        try:
            await self._hint(reply, reply.own_location, tap.saw)
        except Refused as refusal:
            await self.requests.catch_up_alone(reply, reason(refusal))

    async def _hint(self, reply: Reply, location: Location, saw: c.Version | None) -> None:
        await reply.send(hint_message(await self.advisor.hint(location, reply.actor(saw))))


async def setup(bot: Holecard) -> None:
    cog = Advice(bot.db, bot.tables, bot.advisor, bot.requests)
    bot.router.on(HintTap, cog.tap)
    bot.router.on(OwnHintTap, cog.tap_alone)
    await bot.add_cog(cog)
