"""This module handles `Set up here`, which makes the league visible in one tap and offers the usual next steps."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.chat.admin import checkup
from bot.chat.admin.changes import Changes
from bot.chat.admin.choices import Choices
from bot.chat.admin.messages.set_up import SetUpStep, Step, set_up_message
from bot.chat.admin.rights import require_admin_with_the_bot, require_role_chooser
from bot.chat.cup import weekly
from bot.chat.kit.layout import GOLD, note
from bot.chat.kit.replies import Reply
from bot.chat.league import champion_role, channels
from bot.chat.league.messages.hello import SetUpHere
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.league import zones
from bot.league.calendar import DAYS
from bot.league.settings import ServerSettings, WeeklyCup
from bot.store.servers import servers


@dataclass(frozen=True)
class SettingUp:
    changes: Changes
    choices: Choices
    _making_a_role: asyncio.Lock = field(default_factory=asyncio.Lock)
    """This lock keeps a double tap from making two roles."""

    async def set_up_here(self, reply: Reply, _: SetUpHere) -> None:
        """Put the standing board and the announcements in this channel, and offer the next steps."""
        guild = require_admin_with_the_bot(reply).server
        channel = guild.get_channel(reply.origin.here.channel)
        if not isinstance(channel, channels.Chat):
            raise Refused(phrase("The leaderboard cannot stay in a thread. Use `/settings show` in a channel."))
        if problem := channels.why_cannot_post(channel):
            await reply.answer(note(problem))
            return
        if self.changes.boards.channel_of(guild.id) != channel.id:
            await self.changes.boards.put_up(channel)
        await self.changes.apply(guild.id, lambda old: replace(old, announce=channel.id))
        is_public = channel.permissions_for(guild.default_role).view_channel
        await self._show(reply, hidden=not is_public)

    async def take_step(self, reply: Reply, tap: SetUpStep) -> None:
        """Save the choice that one of the steps offered, and show the steps that are left."""
        require_admin_with_the_bot(reply)
        guild = reply.origin.guild
        chosen = reply.chosen[0] if reply.chosen else ""
        if tap.step is Step.ZONE:
            zone = await asyncio.to_thread(zones.find_zone, chosen)
            await self.changes.apply(guild, lambda old: replace(old, calendar=replace(old.calendar, timezone=zone)))
        elif tap.step is Step.CUP:
            cup = WeeklyCup(reply.origin.here.channel, int(chosen) % len(DAYS))
            proposed = replace(servers.settings(self.changes.db, guild), weekly_cup=cup)
            if problem := await weekly.why_cannot_be_held(reply.server, proposed):
                await reply.answer(note(problem))
                return
            await self.changes.apply(guild, lambda old: replace(old, weekly_cup=cup))
        elif tap.step is Step.DAILY:
            await self.changes.apply(guild, lambda old: replace(old, daily_post=True))
        elif tap.step is Step.CUP_TIME:
            await self.changes.apply(guild, partial(_with_the_cup_at, int(chosen)))
        else:
            await self._make_a_role(reply)
        await self._show(reply)

    async def _make_a_role(self, reply: Reply) -> None:
        """Give the server a champion's role if it has none. A role that already has the usual name is reused."""
        chooser = require_role_chooser(reply)
        guild = chooser.guild
        if not guild.me.guild_permissions.manage_roles:
            raise Refused(champion_role.CANNOT_MANAGE)
        async with self._making_a_role:
            if servers.settings(self.changes.db, guild.id).champion_role:
                return
            name = reply.origin.channel.language.say(phrase("Blackjack champion"))
            role = discord.utils.get(guild.roles, name=name)
            if role:
                champion_role.check_choice(role, chooser)
            else:
                role = await guild.create_role(name=name, permissions=discord.Permissions.none(), colour=GOLD)
            await self.choices.save_champion_role(guild.id, role.id)

    async def _show(self, reply: Reply, *, hidden: bool = False) -> None:
        """Answer with what is set up and what is left. `hidden` warns that not everyone can see this channel."""
        report = await checkup.report(self.changes, reply)
        await reply.answer(set_up_message(report, hidden=hidden), reply.private_place)


def _with_the_cup_at(minutes_after_midnight: int, settings: ServerSettings) -> ServerSettings:
    """Return the settings with the weekly cup, if there is one, moved to another time of day."""
    if not settings.weekly_cup:
        return settings
    hour, minute = divmod(minutes_after_midnight, 60)
    return replace(settings, weekly_cup=replace(settings.weekly_cup, hour=hour % 24, minute=minute))
