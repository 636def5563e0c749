"""Opening, showing and closing a table."""

from dataclasses import replace
from typing import Literal

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import options
from bot.chat.client import Holecard, Topic
from bot.chat.kit.replies import PUBLIC, reply_to
from bot.chat.messages.standings import standings_message
from bot.engine.table.commands import Close
from bot.engine.table.state import MOST_MINUTES, MOST_ROUNDS, rotates


class Table(Topic):
    table = app_commands.Group(name="table", description="This channel's table")

    @table.command(name="open", extras=PUBLIC)
    @app_commands.describe(
        rules="The rules to play (default: this server's)",
        rounds="End the game after this many rounds",
        minutes="End the game this many minutes after the first deal",
        dealer="Whether the bot deals, or the players take it in turns",
        deal_every="Rounds before the deal passes left",
        pace="One player after another, or everyone at once",
        turn_seconds="Time for a move (default: 45)",
        nudge="Mention a silent player halfway through their time (default: no)",
        soft_17="Whether the dealer hits a soft 17",
        surrender="Allow giving up a hand for half the stake",
        insurance="Offer insurance against an ace",
        charlie="Five cards of 21 or less win at once",
        hints="Allow hints (default: yes)",
    )
    @app_commands.choices(rules=options.all_rules())
    async def open_table(
        self,
        interaction: Interaction,
        rules: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        minutes: Range[int, 1, MOST_MINUTES] | None = None,
        dealer: Literal["bot", "rotate"] | None = None,
        deal_every: Range[int, 1, MOST_ROUNDS] | None = None,
        pace: Literal["turns", "together"] = "turns",
        turn_seconds: Range[int, 10, 300] = 45,
        nudge: bool = False,
        soft_17: bool | None = None,
        surrender: bool | None = None,
        insurance: bool | None = None,
        charlie: bool | None = None,
        hints: bool = True,
    ) -> None:
        """Open a table and wait for friends"""
        reply = reply_to(interaction)
        usual = await options.server_terms(self.bot.db, reply.place.guild, rules)
        terms = replace(
            usual,
            rules=usual.rules.with_variants(soft_17=soft_17, surrender=surrender, insurance=insurance, charlie=charlie),
            rounds=rounds,
            minutes=minutes,
            rotate=rotates(dealer, deal_every),
            deal_every=deal_every,
            together=pace == "together",
            turn_seconds=turn_seconds,
            nudge=nudge,
            hints=hints,
        )
        await self.bot.tables.open(reply.place, terms, reply.actor())
        await self.bot.painter.answer(reply)

    @table.command(extras=PUBLIC)
    async def show(self, interaction: Interaction) -> None:
        """Bring the table to the bottom of the channel"""
        await self.bot.painter.show(reply_to(interaction))

    @table.command(extras=PUBLIC)
    async def standings(self, interaction: Interaction) -> None:
        """See who is ahead in this game"""
        reply = reply_to(interaction)
        await reply.send(standings_message(self.bot.tables.require_view(reply.place.channel)), public=True)

    @table.command(extras=PUBLIC)
    async def close(self, interaction: Interaction) -> None:
        """End the game once the round in play is finished"""
        reply = reply_to(interaction)
        await self.bot.tables.apply(reply.place, Close(reply.actor()))
        await self.bot.painter.answer(reply)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Table(bot))
