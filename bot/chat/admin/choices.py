"""The settings that take one choice. With none they are shown, and only `off` clears them."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from bot.chat.admin import checkup
from bot.chat.admin.changes import Changes
from bot.chat.admin.messages.settings import Setting, change_post, setting_message
from bot.chat.admin.rights import role_chooser
from bot.chat.cup import weekly
from bot.chat.kit.layout import Message, note
from bot.chat.kit.origin import Venue
from bot.chat.kit.replies import PUBLIC, Reply
from bot.chat.league import champion_role, channels
from bot.chat.league.upkeep import Upkeep
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.league.calendar import Span
from bot.league.settings import ServerSettings, WeeklyCup
from bot.store.league import periods, role_holders
from bot.store.league.settings import Edit
from bot.store.servers import servers


@dataclass(frozen=True)
class Choices:
    changes: Changes
    upkeep: Upkeep

    async def change(self, reply: Reply, setting: Setting, edit: Edit | None) -> None:
        if edit is None:
            await self._say(reply, setting, saved=False)
            return
        before = servers.settings(self.changes.db, reply.origin.guild)
        await self.save(reply, edit)
        report = await checkup.report(self.changes, reply)
        await self.confirm(reply, before, setting_message(report, setting, saved=True))

    async def save(self, reply: Reply, edit: Edit) -> ServerSettings:
        return await self.changes.apply(reply.origin.guild, edit, among_friends=reply.origin.venue is Venue.GROUP)

    async def confirm(self, reply: Reply, before: ServerSettings, words: Message) -> None:
        """Say what has been saved. In a group, where everyone is an admin, that is said to all, with who did it."""
        origin = reply.origin
        after = servers.settings(self.changes.db, origin.guild)
        if origin.venue is Venue.GROUP and after != before:
            week = periods.current(self.changes.db, origin.guild, Span.WEEK, self.changes.clock())
            await reply.answer(change_post(origin.person.name, words, before, after, week), PUBLIC)
        else:
            await reply.answer(words)

    async def language(self, reply: Reply, code: str | None, *, off: bool) -> None:
        edit = (lambda old: replace(old, language=code)) if _is_a_change(code, off) else None
        await self.change(reply, Setting.LANGUAGE, edit)

    async def announce(self, reply: Reply, channel: channels.Channel | None, daily: bool | None, *, off: bool) -> None:
        changes: dict[str, Any] = {} if daily is None else {"daily_post": daily}
        if _is_a_change(channel, off):
            changes["announce"] = channel.id if channel else None
        await self.change(reply, Setting.ANNOUNCE, partial(replace, **changes) if changes else None)

    async def board(self, reply: Reply, channel: channels.Chat | None, *, off: bool) -> None:
        saved, boards = _is_a_change(channel, off), self.changes.boards
        if channel and (problem := channels.why_not(channel)):
            await reply.answer(note(problem))
            return
        if saved:
            await (boards.put_up(channel) if channel else boards.take_down(reply.origin.guild))
        await self._say(reply, Setting.BOARD, saved=saved)

    async def champion(self, reply: Reply, role: discord.Role | None, *, off: bool) -> None:
        if saved := _is_a_change(role, off):
            chooser = role_chooser(reply)
            if role:
                champion_role.check_choice(role, chooser)
            await self.give_the_champion(reply.origin.guild, role.id if role else None)
        await self._say(reply, Setting.CHAMPION, saved=saved)

    async def give_the_champion(self, guild: int, role: int | None) -> None:
        await self.changes.apply(guild, lambda old: replace(old, champion_role=role))
        await role_holders.check_again(self.changes.db, guild)
        self.upkeep.tend_soon()

    async def cup(
        self, reply: Reply, chosen: dict[str, int | None], role: discord.Role | None, *, mention: bool, off: bool
    ) -> None:
        """Change the weekly cup's fields that are `chosen`. A new one has the usual time, in this channel."""
        if role and not mention:
            raise Refused(phrase("Give `role` or `mention:False`, but not both."))
        given: dict[str, Any] = {name: value for name, value in chosen.items() if value is not None}
        if "hour" in given:
            given.setdefault("minute", 0)
        if role or not mention:
            given["role"] = role.id if role else None
        if not _is_a_change(given, off):
            await self.change(reply, Setting.CUP, None)
            return

        def edit(old: ServerSettings) -> ServerSettings:
            cup = old.weekly_cup or WeeklyCup(reply.origin.here.channel)
            return replace(old, weekly_cup=None if off else replace(cup, **given))

        problem = await weekly.why_not(reply.server, edit(servers.settings(self.changes.db, reply.origin.guild)))
        chooser = reply.interaction.user
        if role and isinstance(chooser, discord.Member):
            problem = problem or weekly.why_unmentioned(role, chooser)
        if problem:
            await reply.answer(note(problem))
        else:
            await self.change(reply, Setting.CUP, edit)

    async def _say(self, reply: Reply, setting: Setting, *, saved: bool) -> None:
        report = await checkup.report(self.changes, reply)
        await reply.answer(setting_message(report, setting, saved=saved))


def _is_a_change(choice: object, off: bool) -> bool:
    if choice and off:
        raise Refused(phrase("Give a choice or `off:True`, but not both."))
    return bool(choice or off)
