"""This module changes a server's settings, and brings its live tables, cups and board into line with them."""

from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.chat.cup.weekly import WeeklyCups
from bot.chat.league.standing_board import StandingBoards
from bot.engine.table.commands import CloseQuietly
from bot.league.settings import ServerSettings
from bot.sessions.cups.cups import Cups
from bot.sessions.tables.tables import Tables
from bot.store.cups import reminders
from bot.store.db.database import Database
from bot.store.league import settings
from bot.store.location import Location


@dataclass(frozen=True)
class Changes:
    client: discord.Client
    db: Database
    tables: Tables
    cups: Cups
    weekly_cups: WeeklyCups
    boards: StandingBoards
    clock: Callable[[], float]

    async def apply(self, guild: int, edit: settings.Edit, *, among_friends: bool = False) -> ServerSettings:
        """Save an edit of a server's settings, pass it on to all that is live, and return the new settings.

        Play ends in any channel where the bot may no longer be seen. A change `among_friends` is made in a group
        conversation, where the week that is under way may be held to its old ranked game and calendar.
        """
        changed = await settings.change(self.db, guild, self.clock(), edit, among_friends=among_friends)

        def is_unwelcome(location: Location) -> bool:
            if location.kind.is_private:
                return False
            channel = self.client.get_channel(location.channel)
            return channel is not None and not changed.welcomes(channel.id, getattr(channel, "parent_id", None))

        await self.tables.amend(guild, changed)
        for location in filter(is_unwelcome, self.cups.in_server(guild)):
            await self.cups.interrupt(location)
        for location in filter(is_unwelcome, self.tables.registry.locations_in(guild)):
            await self.tables.apply_event(location, CloseQuietly())
        if not changed.weekly_cup:
            await reminders.drop_all(self.db, guild)
        self.boards.refresh(guild)
        self.weekly_cups.call_if_due(guild)
        return changed
