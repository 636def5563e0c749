"""Learning to play well."""

from discord import Interaction, app_commands

from bot.chat import options
from bot.chat.client import Holecard, Topic
from bot.chat.kit.replies import Reply, reply_to
from bot.chat.messages import table_buttons
from bot.chat.messages.hint import hint_message, strategy_message
from bot.engine.table.commands import Version


class Advice(Topic):
    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """Your best move now, and why"""
        await self._hint(reply_to(interaction), None)

    @app_commands.command()
    async def strategy(self, interaction: Interaction) -> None:
        """The best move for every hand under this table's rules"""
        reply = reply_to(interaction)
        terms, decks = await options.game_here(self.bot, reply.place)
        strategy = await self.bot.coach.strategy(terms.rules, decks)
        await reply.send(*await strategy_message(terms.rules, decks, strategy))

    async def tap(self, reply: Reply, words: list[str]) -> None:
        await self._hint(reply, table_buttons.picture(words))

    async def _hint(self, reply: Reply, saw: Version | None) -> None:
        await reply.send(hint_message(await self.bot.coach.hint(reply.place, reply.actor(saw))))


async def setup(bot: Holecard) -> None:
    cog = Advice(bot)
    bot.router.clicks[table_buttons.HINT_HANDLER] = cog.tap
    await bot.add_cog(cog)
