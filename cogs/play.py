"""Getting into a round, and the moves."""

from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat import options
from bot.chat.client import Holecard
from bot.chat.kit.replies import PUBLIC, Reply, reply_to
from bot.chat.live.painter import Painter
from bot.chat.live.private_copies import PrivateCopies
from bot.chat.messages.table_buttons import Action, TableTap
from bot.engine.refusal import Refused
from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.phrases import marked
from bot.sessions.tables import Tables
from bot.store import servers
from bot.store.database import Database


@dataclass(eq=False)
class Play(Cog):
    db: Database
    tables: Tables
    painter: Painter
    copies: PrivateCopies

    @command(description=marked("Sit down at this channel's table and play a round"), extras=PUBLIC)
    @describe(stake=marked("Counters to stake (default: your last stake)"), rules=marked("The rules for a new game"))
    @app_commands.choices(rules=options.ALL_RULES)
    async def deal(self, interaction: Interaction, stake: int | None = None, rules: str | None = None) -> None:
        reply = reply_to(interaction)
        terms = (await servers.settings(self.db, reply.place.guild)).terms(rules)
        await self.tables.enter(reply.place, terms, c.Enter(reply.actor(), stake), insist=rules is not None)
        await self.painter.answer(reply)

    @command(description=marked("Take another card"), extras=PUBLIC)
    async def hit(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.HIT)

    @command(description=marked("Keep the cards that you have"), extras=PUBLIC)
    async def stand(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STAND)

    @command(description=marked("Raise your stake and take exactly one card"), extras=PUBLIC)
    @describe(amount=marked("Counters to add, where the rules allow less (default: the most that you can)"))
    async def double(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._move(interaction, Move.DOUBLE, amount)

    @command(description=marked("Play a pair as two hands"), extras=PUBLIC)
    async def split(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SPLIT)

    @command(description=marked("Give up the hand, and get half your stake back"), extras=PUBLIC)
    async def surrender(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SURRENDER)

    @command(description=marked("Insure against the dealer's blackjack"), extras=PUBLIC)
    @describe(take=marked("False to decline"))
    async def insurance(self, interaction: Interaction, take: bool = True) -> None:
        await self._move(interaction, Move.INSURE if take else Move.DECLINE)

    @command(description=marked("Pontoon: take a card for nothing"), extras=PUBLIC)
    async def twist(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.TWIST)

    @command(description=marked("Pontoon: keep the cards that you have"), extras=PUBLIC)
    async def stick(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STICK)

    @command(description=marked("Pontoon: raise your stake and take a card"), extras=PUBLIC)
    @describe(amount=marked("Counters to add (default: the least allowed)"))
    async def buy(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._move(interaction, Move.BUY, amount)

    @command(description=marked("Give up your seat"), extras=PUBLIC)
    async def leave(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await self._request(reply, c.Leave(reply.actor()))

    async def tap(self, reply: Reply, tap: TableTap) -> None:
        """A button of the table."""
        by = reply.actor(tap.saw)
        try:
            if tap.action == Action.CARDS:
                await self.copies.show(reply)
            elif tap.action == Action.AGAIN:
                limits = (await servers.settings(self.db, reply.place.guild)).limits
                await self.tables.play_again(reply.place, limits, by)
                await self.painter.answer(reply)
            else:
                await self._request(reply, tap.request(by))
        except Refused:
            self.painter.wake(reply.place)  # The tap may have been wrong because the picture is.
            raise

    async def _move(self, interaction: Interaction, move: Move, amount: int | None = None) -> None:
        reply = reply_to(interaction)
        await self._request(reply, c.Play(reply.actor(), move, amount))

    async def _request(self, reply: Reply, request: c.Request) -> None:
        await self.tables.apply(reply.place, request)
        await self.painter.answer(reply)
        if isinstance(request, c.Play) and request.move not in (Move.STICK, Move.STAND):
            await self.copies.show_after_a_move(reply)


async def setup(bot: Holecard) -> None:
    cog = Play(bot.db, bot.tables, bot.painter, bot.copies)
    bot.router.on(TableTap, cog.tap)
    await bot.add_cog(cog)
