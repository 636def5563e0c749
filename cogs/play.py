"""These commands get a person into a round, and make their moves."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import command, describe
from discord.ext.commands import Cog

from bot.chat import options
from bot.chat.client import Holecard
from bot.chat.cup.requests import CupRequests
from bot.chat.kit.replies import reply_to
from bot.chat.league.naming import name_champions
from bot.chat.play.messages.hint import KeepTheCoach
from bot.chat.play.messages.nights import HomeGame
from bot.chat.play.messages.play_alone import PlayAlone
from bot.chat.play.messages.table.buttons import TableTap
from bot.chat.play.requests import TableRequests
from bot.engine.amounts import Counters
from bot.engine.round.state import Move
from bot.engine.table import commands
from bot.language.phrases import marked
from bot.store.db.database import Database


@dataclass(eq=False)
class Play(Cog):
    db: Database
    clock: Callable[[], float]
    requests: TableRequests
    cup_requests: CupRequests

    @command(description=marked("Sit down at this channel's table and play a round"))
    @describe(
        stake=marked("Counters to stake (default: your last stake)"),
        rules=marked("The rules for a new game"),
        alone=marked("Play at a table of your own, which only you see"),
    )
    @app_commands.choices(rules=options.ALL_RULES)
    async def deal(
        self, interaction: Interaction, stake: int | None = None, rules: str | None = None, alone: bool = False
    ) -> None:
        reply = reply_to(interaction)
        await self.requests.deal(reply, rules, _counters(stake), alone=alone)
        if not alone:
            await name_champions(self.db, reply, self.clock())

    @command(description=marked("Take another card"))
    async def hit(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.HIT)

    @command(description=marked("Keep the cards that you have"))
    async def stand(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STAND)

    @command(description=marked("Raise your stake and take exactly one card"))
    @describe(amount=marked("Counters to add, where the rules allow less (default: the most that you can)"))
    async def double(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._move(interaction, Move.DOUBLE, amount)

    @command(description=marked("Play a pair as two hands"))
    async def split(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SPLIT)

    @command(description=marked("Give up the hand, and get half your stake back"))
    async def surrender(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.SURRENDER)

    @command(description=marked("Insure against the dealer's blackjack"))
    @describe(take=marked("False to decline"))
    async def insurance(self, interaction: Interaction, take: bool = True) -> None:
        await self._move(interaction, Move.INSURE if take else Move.DECLINE)

    @command(description=marked("Pontoon: take a card for nothing"))
    async def twist(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.TWIST)

    @command(description=marked("Pontoon: keep the cards that you have"))
    async def stick(self, interaction: Interaction) -> None:
        await self._move(interaction, Move.STICK)

    @command(description=marked("Pontoon: raise your stake and take a card"))
    @describe(amount=marked("Counters to add (default: the least allowed)"))
    async def buy(self, interaction: Interaction, amount: int | None = None) -> None:
        await self._move(interaction, Move.BUY, amount)

    @command(description=marked("Give up your seat"))
    async def leave(self, interaction: Interaction) -> None:
        await self.cup_requests.leave(reply_to(interaction))

    @command(description=marked("Your best move now, and why"))
    async def hint(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        await self.requests.hint(reply, reply.origin.person)

    async def _move(self, interaction: Interaction, move: Move, amount: int | None = None) -> None:
        reply = reply_to(interaction)
        await self.requests.submit(reply, commands.Play(reply.origin.person, move, _counters(amount)))


def _counters(typed: int | None) -> Counters | None:
    return None if typed is None else Counters(typed)


async def setup(bot: Holecard) -> None:
    bot.router.on(TableTap, bot.table_taps.tap)
    bot.router.on(PlayAlone, bot.requests.play_alone)
    bot.router.on(HomeGame, bot.requests.home_game)
    bot.router.on(KeepTheCoach, bot.tips.keep_the_coach)
    await bot.add_cog(Play(bot.db, bot.clock, bot.requests, bot.cup_requests))
