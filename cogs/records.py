"""What someone has played."""

import re

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.chat.client import Holecard, Topic
from bot.chat.kit.layout import MOST_CHOICES, Layout
from bot.chat.kit.replies import PUBLIC, Reply, reply_to
from bot.chat.messages import history as history_message
from bot.chat.messages.proof import proof_message
from bot.chat.messages.stats import stats_message
from bot.engine.refusal import Refused
from bot.store import records


class Records(Topic):
    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(member="Whose record (default: yours)")
    async def stats(self, interaction: Interaction, member: discord.User | None = None) -> None:
        """A player's record"""
        reply, who = reply_to(interaction), member or interaction.user
        await self.bot.coach.catch_up()
        await reply.send(*await stats_message(self.bot.db, reply.place.guild, who.id, who.display_name), public=True)

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Your recent rounds, card by card"""
        reply = reply_to(interaction)
        await reply.send(await self._history(reply, 0))

    @app_commands.command()
    @app_commands.rename(which="round")
    @app_commands.describe(which="A round's number in this game, or its code from /history (default: the last one)")
    async def verify(self, interaction: Interaction, which: Range[str, 1, 40] | None = None) -> None:
        """Check that a round's cards were fixed before it was played"""
        reply = reply_to(interaction)
        await reply.send(proof_message(await self._find_round(reply, which), self.bot.faces))

    @verify.autocomplete("which")
    async def suggest_rounds(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        recent = await records.recent(self.bot.db, interaction.guild_id or 0, interaction.user.id, MOST_CHOICES)
        choices = [Choice(name=f"{one.rules.title}, round {one.number} ({one.code})", value=one.code) for one in recent]
        return [choice for choice in choices if typed.strip().lower() in choice.name.lower()]

    async def _find_round(self, reply: Reply, which: str | None) -> records.RoundRecord:
        db, guild, view = self.bot.db, reply.place.guild, self.bot.tables.view(reply.place.channel)
        here = view.version.table if view else ""
        if which is None:
            found = await records.at_table(db, guild, here) or next(
                iter(await records.recent(db, guild, reply.user, 1)), None
            )
        elif code := re.fullmatch(r"(?:(\w+)-)?([0-9]{1,9})", which.strip().lower()):
            found = await records.at_table(db, guild, code[1] or here, int(code[2]))
        else:
            found = None
        if found is None:
            raise Refused(
                "There is no such finished round, and a seed is secret until its round is over. `/history` lists yours."
            )
        return found

    async def turn_page(self, reply: Reply, words: list[str]) -> None:
        await reply.update(await self._history(reply, int(words[0])))

    async def _history(self, reply: Reply, page: int) -> Layout:
        await self.bot.coach.catch_up()
        return await history_message.history_message(self.bot.db, reply.place.guild, reply.user, page, self.bot.faces)


async def setup(bot: Holecard) -> None:
    cog = Records(bot)
    bot.router.clicks[history_message.HANDLER] = cog.turn_page
    await bot.add_cog(cog)
