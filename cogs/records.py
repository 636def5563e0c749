"""What someone has played."""

import discord
from discord import Interaction, app_commands

from bot.chat import history_message
from bot.chat.client import Holecard, Topic
from bot.chat.layout import Layout
from bot.chat.replies import PUBLIC, Reply, reply_to
from bot.chat.stats_message import stats_message


class Records(Topic):
    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(member="Whose record (default: yours)")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """A player's record"""
        reply, who = reply_to(interaction), member or interaction.user
        await reply.send(*await stats_message(self.bot.db, reply.place.guild, who.id, who.display_name), public=True)

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Your recent rounds, card by card"""
        reply = reply_to(interaction)
        await reply.send(await self._history(reply, 0))

    async def turn_page(self, reply: Reply, words: list[str]) -> None:
        await reply.update(await self._history(reply, int(words[0])))

    async def _history(self, reply: Reply, page: int) -> Layout:
        return await history_message.history_message(self.bot.db, reply.place.guild, reply.user, page, self.bot.faces)


async def setup(bot: Holecard) -> None:
    cog = Records(bot)
    bot.router.clicks[history_message.HANDLER] = cog.turn_page
    await bot.add_cog(cog)
