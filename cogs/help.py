"""How to play."""

from discord import Interaction, app_commands

from bot.chat import options
from bot.chat.client import Holecard, Topic
from bot.chat.kit.replies import reply_to
from bot.chat.messages.help import help_message, rules_message
from bot.engine.round.referee import game_of
from bot.words import odds as wording


class Help(Topic):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction) -> None:
        """How to play, and what the commands are"""
        reply = reply_to(interaction)
        terms, _ = await options.game_here(self.bot, reply.place)
        await reply.send(help_message(terms))

    @app_commands.command()
    async def rules(self, interaction: Interaction) -> None:
        """The rules of this table"""
        reply = reply_to(interaction)
        terms, decks = await options.game_here(self.bot, reply.place)
        odds = ""
        if game_of(terms.rules).TRAITS.advised and not terms.rules.points:
            odds = wording.edge((await self.bot.coach.strategy(terms.rules, decks)).edge, decks)
        await reply.send(rules_message(terms, odds))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Help(bot))
