"""How to play."""

from dataclasses import dataclass

from discord import Interaction
from discord.app_commands import command
from discord.ext.commands import Cog

from bot.chat.client import Holecard
from bot.chat.kit.replies import reply_to
from bot.chat.learning.messages.help import help_message
from bot.chat.learning.messages.rules import rules_message
from bot.language.phrases import marked
from bot.sessions.advisor import Advisor
from bot.sessions.game_here import game_here
from bot.sessions.tables import Tables
from bot.store.db.database import Database


@dataclass(eq=False)
class Help(Cog):
    db: Database
    tables: Tables
    advisor: Advisor

    @command(description=marked("How to play, and what the commands are"), name="help")
    async def show_help(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        terms, _ = await game_here(self.db, self.tables, reply.location, reply.user)
        await reply.send(help_message(terms))

    @command(description=marked("The rules of this table"))
    async def rules(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        terms, decks = await game_here(self.db, self.tables, reply.location, reply.user)
        await reply.send(rules_message(terms, decks, await self.advisor.edge(terms.rules, decks)))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Help(bot.db, bot.tables, bot.advisor))
