"""`Set up here`: a visible league in one tap, and each of the usual next choices in one more."""

import asyncio
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.chat.admin import checkup
from bot.chat.admin.changes import Changes
from bot.chat.admin.choices import Choices
from bot.chat.admin.messages.set_up import SetUpStep, Step, set_up_message
from bot.chat.admin.rights import admin_with_the_bot, role_chooser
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
    _one_at_a_time: asyncio.Lock = field(default_factory=asyncio.Lock)
    """So that a double tap makes one role."""

    async def here(self, reply: Reply, _: SetUpHere) -> None:
        guild = admin_with_the_bot(reply).server
        channel = guild.get_channel(reply.origin.here.channel)
        if not isinstance(channel, channels.Chat):
            raise Refused(phrase("The leaderboard cannot stay in a thread. Use `/settings show` in a channel."))
        if problem := channels.why_not(channel):
            await reply.answer(note(problem))
            return
        if self.changes.boards.channel_of(guild.id) != channel.id:
            await self.changes.boards.put_up(channel)
        await self.changes.apply(guild.id, lambda old: replace(old, announce=channel.id))
        await self._show(reply, hidden=not channel.permissions_for(guild.default_role).view_channel)

    async def step(self, reply: Reply, tap: SetUpStep) -> None:
        guild, (chosen, *_) = admin_with_the_bot(reply).origin.guild, reply.chosen or [""]
        if tap.step is Step.ZONE:
            zone = await asyncio.to_thread(zones.find_zone, chosen)
            await self.changes.apply(guild, lambda old: replace(old, calendar=replace(old.calendar, timezone=zone)))
        elif tap.step is Step.CUP:
            cup = WeeklyCup(reply.origin.here.channel, int(chosen) % len(DAYS))
            if problem := await weekly.why_not(
                reply.server, replace(servers.settings(self.changes.db, guild), weekly_cup=cup)
            ):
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
        guild = (chooser := role_chooser(reply)).guild
        if not guild.me.guild_permissions.manage_roles:
            raise Refused(champion_role.CANNOT_MANAGE)
        async with self._one_at_a_time:
            if not servers.settings(self.changes.db, guild.id).champion_role:
                name = reply.origin.channel.language.say(phrase("Blackjack champion"))
                if role := discord.utils.get(guild.roles, name=name):
                    champion_role.check_choice(role, chooser)
                else:
                    role = await guild.create_role(name=name, permissions=discord.Permissions.none(), colour=GOLD)
                await self.choices.give_the_champion(guild.id, role.id)

    async def _show(self, reply: Reply, *, hidden: bool = False) -> None:
        report = await checkup.report(self.changes, reply)
        await reply.answer(set_up_message(report, hidden=hidden), reply.private_place)


def _with_the_cup_at(minutes_after_midnight: int, settings: ServerSettings) -> ServerSettings:
    if not settings.weekly_cup:
        return settings
    hour, minute = divmod(minutes_after_midnight, 60)
    return replace(settings, weekly_cup=replace(settings.weekly_cup, hour=hour % 24, minute=minute))
