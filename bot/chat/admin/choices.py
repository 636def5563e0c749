"""This module changes the settings that an admin gives as a command's options.

A command with no option shows its setting, and only the option `off` clears a setting.
"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import discord

from bot.chat.admin import checkup
from bot.chat.admin.changes import Changes
from bot.chat.admin.messages.settings import Setting, change_post, setting_message, table_saved_message
from bot.chat.admin.rights import require_role_chooser
from bot.chat.cup import weekly
from bot.chat.kit.layout import Message, note
from bot.chat.kit.origin import Venue
from bot.chat.kit.replies import PUBLIC, Reply
from bot.chat.league import champion_role, channels
from bot.chat.league.upkeep import Upkeep
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, phrase
from bot.league.calendar import Span
from bot.league.settings import ServerSettings, WeeklyCup
from bot.preferences import Look
from bot.store.league import periods, role_holders
from bot.store.league.settings import Edit
from bot.store.servers import servers


@dataclass(frozen=True)
class Choices:
    """Each choice is checked, saved and confirmed here. The caller has made sure that an admin is asking."""

    changes: Changes
    upkeep: Upkeep

    async def change(self, reply: Reply, setting: Setting, edit: Edit | None) -> None:
        """Save an edit and confirm it, or just show the setting if there is no edit."""
        if edit is None:
            await self._show(reply, setting, saved=False)
            return
        before = servers.settings(self.changes.db, reply.origin.guild)
        await self.save(reply, edit)
        report = await checkup.report(self.changes, reply)
        await self.confirm(reply, before, setting_message(report, setting, saved=True))

    async def save(self, reply: Reply, edit: Edit) -> ServerSettings:
        """Save an edit without answering, and return the new settings."""
        return await self.changes.apply(reply.origin.guild, edit, among_friends=reply.origin.venue is Venue.GROUP)

    async def confirm(self, reply: Reply, before: ServerSettings, words: Message) -> None:
        """Answer with `words`, which say what has been saved.

        In a group everyone is an admin, so a change is posted for all to see, with the name of whoever made it.
        """
        origin = reply.origin
        after = servers.settings(self.changes.db, origin.guild)
        if origin.venue is Venue.GROUP and after != before:
            week = periods.current(self.changes.db, origin.guild, Span.WEEK, self.changes.clock())
            await reply.answer(change_post(origin.person.name, words, before, after, week), PUBLIC)
        else:
            await reply.answer(words)

    async def table(self, reply: Reply, edit: Edit, *, no_files_warning: Phrase) -> None:
        """Save an edit of the usual game and say what changed.

        The warning is added if its look cannot be drawn here.
        """
        before = servers.settings(self.changes.db, reply.origin.guild)
        after = await self.save(reply, edit)
        cannot_be_drawn = after.look is Look.FELT and not reply.origin.channel.may_attach
        warning = no_files_warning if cannot_be_drawn else None
        await self.confirm(reply, before, table_saved_message(before, after, reply.origin.venue, warning))

    async def language(self, reply: Reply, code: str | None, *, off: bool) -> None:
        """Set, clear or show the language of the messages that a channel shares."""
        if _is_a_change(code, off):
            await self.change(reply, Setting.LANGUAGE, lambda old: replace(old, language=code))
        else:
            await self._show(reply, Setting.LANGUAGE, saved=False)

    async def announce(self, reply: Reply, channel: channels.Channel | None, daily: bool | None, *, off: bool) -> None:
        """Set, clear or show where results are announced, and whether each day's result is posted too."""
        fields: dict[str, Any] = {}
        if daily is not None:
            fields["daily_post"] = daily
        if _is_a_change(channel, off):
            fields["announce"] = channel.id if channel else None
        edit = partial(replace, **fields) if fields else None
        await self.change(reply, Setting.ANNOUNCE, edit)

    async def board(self, reply: Reply, channel: channels.Chat | None, *, off: bool) -> None:
        """Put the standing board up in a channel, take it down, or show where it is."""
        is_a_change = _is_a_change(channel, off)
        if channel:
            if problem := channels.why_cannot_post(channel):
                await reply.answer(note(problem))
                return
            await self.changes.boards.put_up(channel)
        elif off:
            await self.changes.boards.take_down(reply.origin.guild)
        await self._show(reply, Setting.BOARD, saved=is_a_change)

    async def champion(self, reply: Reply, role: discord.Role | None, *, off: bool) -> None:
        """Set, clear or show the role that each week's champion is given."""
        is_a_change = _is_a_change(role, off)
        if is_a_change:
            chooser = require_role_chooser(reply)
            if role:
                champion_role.check_choice(role, chooser)
            await self.save_champion_role(reply.origin.guild, role.id if role else None)
        await self._show(reply, Setting.CHAMPION, saved=is_a_change)

    async def save_champion_role(self, guild: int, role: int | None) -> None:
        """Save the champion's role, or None for no role, and have it moved to the reigning champions soon."""
        await self.changes.apply(guild, lambda old: replace(old, champion_role=role))
        await role_holders.check_again(self.changes.db, guild)
        self.upkeep.tend_soon()

    async def cup(
        self, reply: Reply, chosen: dict[str, int | None], role: discord.Role | None, *, mention: bool, off: bool
    ) -> None:
        """Set, clear or show the weekly cup.

        `chosen` maps the cup's fields to their new values, or to None to keep them. A new cup starts out with the usual
        time, in this channel.
        """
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

        proposed = edit(servers.settings(self.changes.db, reply.origin.guild))
        problem = await weekly.why_cannot_be_held(reply.server, proposed)
        chooser = reply.interaction.user
        if role and isinstance(chooser, discord.Member):
            problem = problem or weekly.why_unmentioned(role, chooser)
        if problem:
            await reply.answer(note(problem))
        else:
            await self.change(reply, Setting.CUP, edit)

    async def _show(self, reply: Reply, setting: Setting, *, saved: bool) -> None:
        """Answer with a setting as it stands and its problems, ticked if it has just been `saved`."""
        report = await checkup.report(self.changes, reply)
        await reply.answer(setting_message(report, setting, saved=saved))


def _is_a_change(choice: object, off: bool) -> bool:
    """Tell whether a command asks to set or clear its setting. Raise `Refused` if it asks for both."""
    if choice and off:
        raise Refused(phrase("Give a choice or `off:True`, but not both."))
    return bool(choice or off)
