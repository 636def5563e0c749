"""How to play."""

from discord import Interaction, app_commands

from bot.chat import options
from bot.chat.client import Holecard, Topic
from bot.chat.help_message import help_message, rules_message
from bot.chat.replies import reply_to


class Help(Topic):
    @app_commands.command(name="help")
    async def show_help(self, interaction: Interaction) -> None:
        """How to play, and what the commands are"""
        reply = reply_to(interaction)
        await reply.send(help_message(await options.terms_here(self.bot, reply.place)))

    @app_commands.command()
    async def rules(self, interaction: Interaction) -> None:
        """The rules of this table"""
        reply = reply_to(interaction)
        await reply.send(rules_message(await options.terms_here(self.bot, reply.place)))


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Help(bot))
