"""The `/table` commands open, show and close a table."""

from collections.abc import Callable
from dataclasses import dataclass

from discord import Interaction, app_commands
from discord.app_commands import Range, describe
from discord.ext.commands import Cog

from bot.chat import options
from bot.chat.client import Holecard
from bot.chat.kit.replies import PRIVATE, PUBLIC, REPEATS_PRIVATELY, reply_to
from bot.chat.league.naming import name_champions
from bot.chat.play.messages.standings import standings_message
from bot.chat.play.requests import TableRequests
from bot.engine.rules import Variants
from bot.engine.table.commands import Close
from bot.engine.table.terms import MOST_MINUTES, MOST_ROUNDS, rotates
from bot.language.phrases import marked
from bot.sessions.tables.choosing import Purpose, meant
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.store.servers import servers


@dataclass(eq=False)
class Table(Cog):
    db: Database
    clock: Callable[[], float]
    registry: Registry
    requests: TableRequests

    table = app_commands.Group(name="table", description=marked("This channel's table"))

    @table.command(description=marked("Open a table and wait for friends"), name="open")
    @describe(
        rules=marked("The rules to play (default: the usual ones here)"),
        rounds=marked("End the game after this many rounds"),
        minutes=marked("End the game this many minutes after the first deal"),
        dealer=marked("Whether the bot deals, or the players take it in turns"),
        deal_every=marked("Rounds before the deal passes to the left"),
        hints=marked("Allow hints (default: yes)"),
        **options.HOUSE,
    )
    @app_commands.choices(rules=options.ALL_RULES, dealer=options.DEALERS, pace=options.PACES)
    async def open_table(
        self,
        interaction: Interaction,
        rules: str | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] | None = None,
        minutes: Range[int, 1, MOST_MINUTES] | None = None,
        dealer: str | None = None,
        deal_every: Range[int, 1, MOST_ROUNDS] | None = None,
        pace: str | None = None,
        turn_seconds: options.TurnSeconds | None = None,
        nudge: bool | None = None,
        soft_17: bool | None = None,
        surrender: bool | None = None,
        insurance: bool | None = None,
        charlie: bool | None = None,
        hints: bool = True,
    ) -> None:
        reply = reply_to(interaction)
        options.check_nudge(nudge, reply.origin.venue)
        settings = servers.settings(self.db, reply.origin.guild)
        together = (pace == "together") if pace else bool(settings.together)
        terms = options.given(
            settings.terms(rules, Variants(soft_17, surrender, insurance, charlie)),
            rounds=rounds,
            minutes=minutes,
            rotate=rotates(dealer, deal_every),
            deal_every=deal_every,
            together=together,
            turn_seconds=turn_seconds,
            nudge=nudge,
            hints=hints,
        )
        await self.requests.open(reply, terms)
        await name_champions(self.db, reply, self.clock())

    @table.command(description=marked("Bring the table to the bottom of the channel"), extras=REPEATS_PRIVATELY)
    async def show(self, interaction: Interaction) -> None:
        await self.requests.show(reply_to(interaction))

    @table.command(description=marked("See who is ahead in this game"), extras=REPEATS_PRIVATELY)
    async def standings(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        location = meant(self.registry, reply.origin.here, reply.origin.person, Purpose.WATCH)
        standings = standings_message(self.registry.view_with_standings(location))
        await reply.answer(standings, PRIVATE if location.kind.is_private else PUBLIC)

    @table.command(description=marked("End the game once the round in play is finished"))
    async def close(self, interaction: Interaction) -> None:
        reply = reply_to(interaction)
        location = meant(self.registry, reply.origin.here, reply.origin.person, Purpose.CLOSE)
        await self.requests.submit(reply, Close(reply.origin.person), location)


async def setup(bot: Holecard) -> None:
    await bot.add_cog(Table(bot.db, bot.clock, bot.registry, bot.requests))
