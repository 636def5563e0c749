"""Getting into a round, and the moves."""

from discord import Interaction, app_commands

from bot.chat import options
from bot.chat.client import Holecard, Topic
from bot.chat.kit.replies import PUBLIC, Reply, reply_to
from bot.chat.messages import table_buttons
from bot.chat.messages.table_buttons import Action
from bot.engine.refusal import Refused
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.store import servers


class Play(Topic):
    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(stake="Counters to stake (default: your last stake)", rules="The rules for a new game")
    @app_commands.choices(rules=options.all_rules())
    async def deal(self, interaction: Interaction, stake: int | None = None, rules: str | None = None) -> None:
        """Sit down at this channel's table and play a round"""
        reply = reply_to(interaction)
        terms = await options.server_terms(self.bot.db, reply.place.guild, rules)
        await self.bot.tables.enter(reply.place, terms, c.Enter(reply.actor(), stake), insist=rules is not None)
        await self.bot.painter.answer(reply)

    @app_commands.command(extras=PUBLIC)
    async def hit(self, interaction: Interaction) -> None:
        """Take another card"""
        await self._move(interaction, Move.HIT)

    @app_commands.command(extras=PUBLIC)
    async def stand(self, interaction: Interaction) -> None:
        """Keep the cards that you have"""
        await self._move(interaction, Move.STAND)

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(amount="Counters to add, where the rules allow less (default: the most that you can)")
    async def double(self, interaction: Interaction, amount: int | None = None) -> None:
        """Raise your stake and take exactly one card"""
        await self._move(interaction, Move.DOUBLE, amount)

    @app_commands.command(extras=PUBLIC)
    async def split(self, interaction: Interaction) -> None:
        """Play a pair as two hands"""
        await self._move(interaction, Move.SPLIT)

    @app_commands.command(extras=PUBLIC)
    async def surrender(self, interaction: Interaction) -> None:
        """Give up the hand, and get half your stake back"""
        await self._move(interaction, Move.SURRENDER)

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(take="False to decline")
    async def insurance(self, interaction: Interaction, take: bool = True) -> None:
        """Insure against the dealer's blackjack"""
        await self._move(interaction, Move.INSURE if take else Move.DECLINE)

    @app_commands.command(extras=PUBLIC)
    async def twist(self, interaction: Interaction) -> None:
        """Pontoon: take a card for nothing"""
        await self._move(interaction, Move.TWIST)

    @app_commands.command(extras=PUBLIC)
    async def stick(self, interaction: Interaction) -> None:
        """Pontoon: keep the cards that you have"""
        await self._move(interaction, Move.STICK)

    @app_commands.command(extras=PUBLIC)
    @app_commands.describe(amount="Counters to add (default: the least allowed)")
    async def buy(self, interaction: Interaction, amount: int | None = None) -> None:
        """Pontoon: raise your stake and take a card"""
        await self._move(interaction, Move.BUY, amount)

    @app_commands.command(extras=PUBLIC)
    async def leave(self, interaction: Interaction) -> None:
        """Give up your seat"""
        reply = reply_to(interaction)
        await self._request(reply, c.Leave(reply.actor()))

    async def tap(self, reply: Reply, words: list[str]) -> None:
        """A button of the table."""
        by, (action, *amount) = reply.actor(table_buttons.picture(words)), words[2:]
        try:
            if action == Action.CARDS:
                await self.bot.private_tables.show(reply)
            elif action == Action.AGAIN:
                limits = (await servers.settings(self.bot.db, reply.place.guild)).limits
                await self.bot.tables.play_again(reply.place, limits, by)
                await self.bot.painter.answer(reply)
            else:
                await self._request(reply, table_buttons.command(by, action, int(amount[0]) if amount else None))
        except Refused:
            self.bot.painter.wake(reply.place.channel)  # The tap may have been wrong because the picture is.
            raise

    async def _move(self, interaction: Interaction, move: Move, amount: int | None = None) -> None:
        reply = reply_to(interaction)
        await self._request(reply, c.Play(reply.actor(), move, amount))

    async def _request(self, reply: Reply, request: c.Request) -> None:
        await self.bot.tables.apply(reply.place, request)
        await self.bot.painter.answer(reply)
        if isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND):
            await self.bot.private_tables.show_after_a_move(reply)


async def setup(bot: Holecard) -> None:
    cog = Play(bot)
    bot.router.clicks[table_buttons.HANDLER] = cog.tap
    await bot.add_cog(cog)
