"""The bot: it wires the parts together and hands on Discord's events."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord
from discord.ext import commands

from bot.chat import account, emojis
from bot.chat.kit import jobs as chores
from bot.chat.kit.faces import Faces
from bot.chat.league.upkeep import League
from bot.chat.live.painter import Painter
from bot.chat.live.private_copies import PrivateTables
from bot.chat.outages import Outages
from bot.chat.routing import Router
from bot.chat.syncing import sync_commands
from bot.sessions.coach import Coach
from bot.sessions.tables import Listener, Tables
from bot.store import backups
from bot.store.database import Database
from bot.store.snapshots import Place, Snapshots
from bot.tasks import Tasks

EXTENSIONS = ("play", "table", "boards", "records", "advice", "help", "settings", "privacy")
LAST_PAINT_SECONDS = 3
CARDS_SECONDS = 2
"""How long a restart's repaints wait for the list of emojis, so as not to turn the cards to text."""
GRADING_SECONDS = 10
"""Rounds are graded in batches, this long after the first. Whatever shows a grade catches up first."""


def discord_clock() -> float:
    return discord.utils.utcnow().timestamp()


class Holecard(commands.AutoShardedBot, Listener):
    def __init__(self, db: Database, clock: Callable[[], float] = discord_clock) -> None:
        account.hush_voice_warnings()
        super().__init__(
            command_prefix=commands.when_mentioned,  # Required, and never heard: there is no messages intent.
            help_command=None,
            tree_cls=Router,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.db, self.clock = db, clock
        self.tasks = Tasks()
        """Short work, which is given a moment to finish when the bot stops."""
        self.chores = Tasks()
        """Long work, which is cancelled."""
        self.faces = Faces()
        self.snapshots = Snapshots(db)
        self.tables = Tables(self.snapshots, self, clock)
        self.coach = Coach(db, self.tables)
        self.painter = Painter(self)
        self.private_tables = PrivateTables(self)
        self.league = League(self)
        self._shard_outages, self._server_outages = Outages(clock), Outages(clock)
        self._shards_started: set[int] = set()
        self._grading_soon = False

    @property
    def router(self) -> Router:
        assert isinstance(self.tree, Router)
        return self.tree

    async def setup_hook(self) -> None:
        self.painter.take_up(await self.tables.load())
        for extension in EXTENSIONS:
            await self.load_extension(f"cogs.{extension}")
        self.chores.start(chores.until_done(partial(sync_commands, self), "register the slash commands"))
        cards = self.chores.start(chores.until_done(self._upload_cards, "upload the card emojis"))
        self.chores.start(self._repaint_after(cards))
        self.chores.start(chores.every_quarter_hour(self.league.tend, "tend the league", self.clock))
        self.chores.start(chores.every_quarter_hour(self._back_up, "make the daily backup", self.clock))

    async def _grade_soon(self) -> None:
        await asyncio.sleep(GRADING_SECONDS)
        self._grading_soon = False
        await self.coach.catch_up()

    async def _upload_cards(self) -> None:
        self.faces = await emojis.upload(self)

    async def _repaint_after(self, cards: asyncio.Task[None]) -> None:
        await asyncio.wait([cards], timeout=CARDS_SECONDS)
        await self.painter.repaint_all()

    async def _back_up(self) -> None:
        await asyncio.to_thread(backups.make_daily, self.db.path, self.clock())

    async def wind_down(self) -> None:
        """Finish what is being written and shown."""
        await self.tables.stop()
        await self.chores.finish(patience=0)
        await self.tasks.finish(patience=LAST_PAINT_SECONDS)
        self.painter.stop()
        await self.snapshots.finish()

    def changed(self, channel: int) -> None:
        self.painter.refresh(channel)
        self.private_tables.follow(channel)

    def settled(self) -> None:
        if not self._grading_soon:
            self._grading_soon = True
            self.chores.start(self._grade_soon())

    def ended(self, place: Place, table_id: str) -> None:
        self.chores.start(self.coach.name_sharpest(place, table_id))

    def reachable(self, place: Place) -> bool:
        shard = self._shard_of(place.guild)
        connected = shard in self._shards_started and self._shard_outages.steady(shard)
        return connected and self._server_outages.steady(place.guild) and not self.painter.struggling(place.channel)

    def catching_up(self, guild: int) -> bool:
        """Whether this server's events are being replayed after a lost connection."""
        return self._shard_outages.down(self._shard_of(guild))

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % (self.shard_count or 1)

    async def on_interaction(self, interaction: discord.Interaction["Holecard"]) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.router.click(interaction)

    async def on_ready(self) -> None:
        self.league.tend_soon()

    async def on_shard_connect(self, shard: int) -> None:
        self._shards_started.add(shard)
        self._shard_outages.end(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shard_outages.end(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shard_outages.begin(shard)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self._server_outages.begin(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._server_outages.end(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.painter.abandon(Place(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.painter.abandon(Place(event.guild_id, event.thread_id))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._server_outages.end(guild.id)
        for place in self.tables.places_in(guild.id):
            await self.painter.abandon(place)
        self.league.tend_soon()


class Topic(commands.Cog):
    """The slash commands of one extension."""

    def __init__(self, bot: Holecard) -> None:
        self.bot = bot
