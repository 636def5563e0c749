"""Choosing a server's weekly cup."""

from dataclasses import dataclass, replace

import discord

from bot.chat.admin.changes import Changes
from bot.chat.admin.messages.settings import weekly_cup_line
from bot.chat.cup import weekly
from bot.chat.kit.layout import note
from bot.chat.kit.replies import Reply
from bot.league.settings import ServerSettings, WeeklyCup
from bot.store.servers import servers


@dataclass(frozen=True)
class CupChoice:
    """What is left out stays as it is. In a first choice it is the usual, in the channel that it is made in."""

    day: int | None = None
    hour: int | None = None
    channel: int | None = None
    role: discord.Role | None = None
    off: bool = False

    def applied(self, old: ServerSettings, here: int) -> ServerSettings:
        role = self.role.id if self.role else None
        chosen = {"day": self.day, "hour": self.hour, "channel": self.channel, "role": role}
        given = {name: value for name, value in chosen.items() if value is not None}
        if self.off or not given:
            return replace(old, weekly_cup=None) if self.off else old
        return replace(old, weekly_cup=replace(old.weekly_cup or WeeklyCup(here), **given))


async def choose(changes: Changes, reply: Reply, choice: CupChoice) -> None:
    guild, here, chooser = reply.server, reply.origin.here.channel, reply.interaction.user
    old = servers.settings(changes.db, guild.id)
    problem = await weekly.why_not(guild, choice.applied(old, here)) if choice != CupChoice() else None
    if choice.role and isinstance(chooser, discord.Member):
        problem = problem or weekly.why_unmentioned(choice.role, chooser)
    if problem:
        await reply.answer(note(problem))
    else:
        changed = await changes.make(guild.id, lambda old: choice.applied(old, here))
        await reply.answer(note(weekly_cup_line(changed, changes.clock())))
