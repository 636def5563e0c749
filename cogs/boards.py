"""Leaderboards, champions and balances."""

from discord import Interaction, app_commands
from discord.app_commands import Range

from bot.chat import options, periods
from bot.chat.client import Holecard, Topic
from bot.chat.kit.layout import Layout
from bot.chat.kit.replies import PUBLIC, Reply, reply_to
from bot.chat.messages import board as board_message
from bot.chat.messages.announcement import CHAMPIONS_HANDLER, champions_message
from bot.chat.messages.balance import balance_message
from bot.store.boards import MAIN, Board


class Boards(Topic):
    @app_commands.command(extras=PUBLIC)
    @app_commands.autocomplete(period=options.suggest_periods)
    @app_commands.describe(period=periods.DESCRIPTION, rules="One rule set's board, not the main one")
    @app_commands.choices(rules=options.rules_with_boards())
    async def leaderboard(
        self, interaction: Interaction, period: Range[str, 1, 100] | None = None, rules: str = MAIN
    ) -> None:
        """See who has won the most counters"""
        reply = reply_to(interaction)
        await reply.send(await self._board(reply, period, rules, 0), public=True)

    @app_commands.command(extras=PUBLIC)
    async def champions(self, interaction: Interaction) -> None:
        """The winners of past weeks"""
        reply = reply_to(interaction)
        await reply.send(await champions_message(self.bot.db, reply.place.guild, 0), public=True)

    @app_commands.command()
    async def balance(self, interaction: Interaction) -> None:
        """Your pile here, your week and your all-time total"""
        reply = reply_to(interaction)
        table = self.bot.tables.holding(reply.place.channel, reply.user)
        await reply.send(await balance_message(self.bot.db, reply.place.guild, reply.user, table, self.bot.clock()))

    async def turn_page(self, reply: Reply, words: list[str]) -> None:
        period, name, page = words
        await reply.update(await self._board(reply, period, name, int(page)))

    async def open_board(self, reply: Reply, words: list[str]) -> None:
        period, name = words
        await reply.send(await self._board(reply, period, name, 0))

    async def turn_champions_page(self, reply: Reply, words: list[str]) -> None:
        await reply.update(await champions_message(self.bot.db, reply.place.guild, int(words[0])))

    async def _board(self, reply: Reply, period: str | None, name: str, page: int) -> Layout:
        db, guild, now = self.bot.db, reply.place.guild, self.bot.clock()
        board = Board(guild, await periods.resolve(db, guild, period, now), name)
        return await board_message.board_message(db, board, page, reply.user, now)


async def setup(bot: Holecard) -> None:
    cog = Boards(bot)
    bot.router.clicks[board_message.HANDLER] = cog.turn_page
    bot.router.clicks[board_message.OPENER] = cog.open_board
    bot.router.clicks[CHAMPIONS_HANDLER] = cog.turn_champions_page
    await bot.add_cog(cog)
