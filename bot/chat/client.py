"""This module is the bot itself: it wires the parts together, starts their work and hands on Discord's events."""

import asyncio
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, cast

import discord
from discord.ext import commands

from bot.chat import audiences
from bot.chat.cup import weekly
from bot.chat.cup.display import CupDisplay
from bot.chat.cup.posts import CupPosts
from bot.chat.cup.requests import CupRequests
from bot.chat.gateway import account, emojis
from bot.chat.gateway.connection import TooManyLogins, Watchdog, login_limit
from bot.chat.gateway.outages import Outages
from bot.chat.gateway.syncing import COG_MODULES, sync_commands
from bot.chat.kit import jobs
from bot.chat.kit.card_emojis import CardEmojis
from bot.chat.kit.deliveries import Deliveries
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.rendering import NOBODY
from bot.chat.kit.uploads import Uploads
from bot.chat.league.greeting import greet
from bot.chat.league.standing_board import StandingBoards
from bot.chat.league.upkeep import Upkeep
from bot.chat.listener import ChatListener
from bot.chat.play.days import Days
from bot.chat.play.private_display import PrivateDisplay
from bot.chat.play.requests import TableRequests
from bot.chat.play.shared_display import SharedDisplay
from bot.chat.play.shared_message import TableParts
from bot.chat.play.shared_messages import SharedMessages
from bot.chat.play.taps import TableTaps
from bot.chat.play.tips import Tips
from bot.chat.routing import Router
from bot.sessions.advisor import Advisor
from bot.sessions.cups.cups import Cups
from bot.sessions.safekeeping import Safekeeping
from bot.sessions.sight import Wakefulness
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.tables import Tables
from bot.sessions.tables.timers import Drift
from bot.store.db import backups
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.rounds.snapshots import Snapshots
from bot.store.servers import departures
from bot.tasks import Tasks

LAST_UPDATE_SECONDS = 3
"""A bot that is stopping waits this long for its last answers and updates."""
CARDS_SECONDS = 2
"""After a restart, updates wait this long for the list of emojis, so as not to turn the cards to text."""


def discord_clock() -> float:
    """Return the time in seconds since 1970, as discord.py reads it from this computer's clock."""
    return discord.utils.utcnow().timestamp()


class Holecard(commands.AutoShardedBot):
    """This is the Discord client, which owns every part of the running bot. Each new connection gets a new client."""

    def __init__(
        self,
        db: Database,
        clock: Callable[[], float] = discord_clock,
        logins: RateLimit | None = None,
        backups_folder: Path | None = None,
        **network: Any,
    ) -> None:
        self.db = db
        self.clock = clock
        self._logins = logins or login_limit()
        self.tasks = Tasks()
        """These tasks are short work, which is given a moment to finish when the bot stops."""
        self.long_tasks = Tasks()
        """These tasks are long work, which is cancelled when the bot stops."""
        self.outages = Outages(self)
        self._identified = set[int | None]()
        """These are the shards that have logged in at least once."""
        self._uploads = Uploads()
        self.snapshots = Snapshots(db)
        self.allowances = Allowances(db)
        drift = Drift(clock)
        self.tables = Tables(db, self.snapshots, self.allowances, clock, drift=drift)
        self.registry = self.tables.registry
        make_router = partial(
            Router, db=db, registry=self.registry, outages=self.outages, uploads=self._uploads, tasks=self.tasks
        )
        account.hush_voice_warnings()
        super().__init__(
            command_prefix=commands.when_mentioned,  # A prefix is required, though the bot is sent no messages.
            help_command=None,
            tree_cls=cast(type[Router], make_router),
            intents=discord.Intents(guilds=True),
            allowed_mentions=NOBODY,
            max_messages=None,
            max_ratelimit_timeout=30,
            **network,
        )
        self.router = cast(Router, self.tree)
        pacer = Pacer()
        self._outbox = Outbox(self, pacer, self._uploads, Deliveries(pacer, self.long_tasks), self.tasks)
        self._quarter_hourly: list[jobs.QuarterHourly] = []
        self.advisor = Advisor(db, self.tables)
        self.cups = Cups(db, self.tables, clock, drift)
        self.safekeeping = Safekeeping(db, self.tables, self.cups, self.allowances, backups_folder, clock)
        self._wire_the_features()

    def _wire_the_features(self) -> None:
        """Build the parts that show play, the league and cups in Discord, and have them listen to the tables."""
        db = self.db
        tables = self.tables
        clock = self.clock
        outbox = self._outbox

        self.card_emojis = CardEmojis()
        parts = TableParts(outbox, db, tables, self.snapshots, self.card_emojis)
        private = PrivateDisplay(parts)
        self._shared = SharedMessages(parts)
        shared = SharedDisplay(self._shared, self.registry, private)
        self.tips = Tips(db, self.registry, self.advisor)
        self.days = Days(db, self.registry, self.allowances, self.advisor, clock)
        self.requests = TableRequests(db, tables, self.registry, shared, private, self.advisor, self.tips, self.days)
        self.table_taps = TableTaps(self.registry, self.requests, clock)

        self.boards = StandingBoards(outbox, db, clock)
        self.upkeep = Upkeep(
            outbox, db, self.allowances, self.advisor, self.boards, self.safekeeping, self.long_tasks, clock
        )

        posts = CupPosts(outbox, self.cups, self._shared)
        cup_display = CupDisplay(outbox, self.cups, self._shared, private, posts, self._after_a_cup)
        self.weekly_cups = weekly.WeeklyCups(outbox, db, self.cups, cup_display, self.long_tasks, clock)
        self.cup_requests = CupRequests(db, self.cups, self.registry, cup_display, self.requests, self.table_taps)
        self.cups.when_changed = cup_display.show_change

        listener = ChatListener(
            self._shared, private, cup_display, self.advisor, self.outages, self.boards, self.upkeep
        )
        tables.listen(listener)
        tables.sight = listener
        tables.wakefulness = Wakefulness(clock, self._run_quarter_hourly_jobs)

    def _after_a_cup(self, guild: int) -> None:
        """Call any weekly cup that is due in a server whose cup has ended, and refresh the server's standing board."""
        self.weekly_cups.call_if_due(guild)
        self.boards.refresh(guild)  # The standing board names the next cup.

    async def login(self, token: str) -> None:
        """Log in, with the pacer in front of every request from the first."""
        self._outbox.pacer.guard(self.http)
        await super().login(token)

    async def setup_hook(self) -> None:
        """Load the stored tables, cups and boards, add the cogs, and start the background jobs."""
        self._shared.load(await self.tables.load())
        await self.cups.load()
        await self.boards.load()
        self.advisor.grade_soon()
        await self.add_cog(self.outages)
        await self.add_cog(Watchdog(self))
        for module in COG_MODULES:
            await import_module(module).setup(self)
        self._start_the_background_jobs()

    def _start_the_background_jobs(self) -> None:
        start = self.long_tasks.start
        sync = partial(sync_commands, self.router, self.db, self._uploads.command_ids)
        start(jobs.until_done(sync, "register the slash commands"))
        upload_emojis = partial(emojis.upload, self, self.card_emojis)
        emoji_upload = start(jobs.until_done(upload_emojis, "upload the card emojis"))
        start(self._update_tables_after(emoji_upload))
        every_quarter_hour = partial(jobs.QuarterHourly, long_tasks=self.long_tasks)
        self._quarter_hourly = [
            every_quarter_hour(self.upkeep.tend, "tend the league", self.clock),
            every_quarter_hour(self._back_up, "make the daily backup", self.clock),
            every_quarter_hour(self.weekly_cups.call_all_due, "call the weekly cups", self.clock),
        ]

    def _run_quarter_hourly_jobs(self) -> None:
        for job in self._quarter_hourly:
            job.run_now()

    async def _update_tables_after(self, emoji_upload: asyncio.Task[None]) -> None:
        """Bring every shared table's message up to date, after a short wait for the card emojis."""
        await asyncio.wait([emoji_upload], timeout=CARDS_SECONDS)
        await self.wait_until_ready()  # Until then, it is not known which servers the bot is in.
        await self._shared.update_all()

    async def _back_up(self) -> None:
        """Make the daily backup if it is due, after carrying out any lasting records."""
        await self.carry_out_records()  # The backups' folder may have come back within reach.
        folder = self.safekeeping.chosen_folder
        await asyncio.to_thread(backups.make_daily, self.db.path, self.clock(), folder, self.application_id or 0)

    async def carry_out_records(self) -> None:
        """Carry out the lasting records that the database lacks, such as an erasure by `holecard forget`."""
        if await self.safekeeping.carry_out_records():
            self.upkeep.tend_soon()

    async def wind_down(self) -> None:
        """Stop play and the background jobs, and finish what is being written and shown."""
        await self.cups.stop()
        await self.tables.stop()
        await self.advisor.stop()
        await self.long_tasks.finish(patience=0)
        await self.tasks.finish(patience=LAST_UPDATE_SECONDS)
        await self.snapshots.finish()
        await self.db.finish()

    async def close(self) -> None:
        """Wind down before the connection closes, since the last updates need its session.

        discord.py calls this itself when it gives up on the gateway.
        """
        await self.wind_down()
        await super().close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Count a login to the gateway, and raise `TooManyLogins` if there have been too many lately.

        Otherwise discord.py would log in every five seconds for as long as Discord refuses each session.
        """
        # A start counts once, since `wait_for_logins` has asked Discord whether there are enough for every shard.
        is_the_first_login = not self._identified
        is_a_repeat = shard_id in self._identified
        if (is_the_first_login or is_a_repeat) and not self._logins.take(None):
            raise TooManyLogins
        self._identified.add(shard_id)
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Route a tap, and let the league's upkeep hear of any interaction. discord.py routes commands itself."""
        self.upkeep.discord_time = interaction.created_at.timestamp()
        if interaction.type is discord.InteractionType.component:
            await self.router.tap(interaction)
            await audiences.note_whose_conversation(self.db, interaction)
        if isinstance(interaction.user, discord.Member):
            await self.upkeep.restore_missing_role(interaction.user)

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        await audiences.note_whose_conversation(self.db, interaction)

    async def on_ready(self) -> None:
        self.upkeep.tend_soon()

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._end_play_in(Location(channel.guild.id, channel.id))

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._end_play_in(Location(event.guild_id, event.thread_id))

    async def _end_play_in(self, channel: Location) -> None:
        """Interrupt the cup and abandon the shared table in a channel that the bot has lost."""
        await self.cups.interrupt(channel)
        await self._shared.abandon(channel)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        note = partial(audiences.note_language, self.db, guild, self.clock())
        await jobs.attempt(note, "note a server's language", guild.id)
        self.weekly_cups.call_if_due(guild.id)

    async def on_guild_update(self, _: discord.Guild, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.on_guild_available(guild)
        await jobs.attempt(partial(greet, self._outbox, self.db, guild), "greet a server", guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for location in (*self.cups.in_server(guild.id), *self.registry.locations_in(guild.id)):
            await self._end_play_in(location)
        await departures.note_removal(self.db, self.application_id or 0, guild.id, self.clock())
        self.upkeep.tend_soon()
