"""Where a request comes from. The router works it out once, and nothing changes it."""

from dataclasses import dataclass

import discord

from bot.chat.kit.audience import Audience
from bot.engine.names import visible
from bot.engine.table.commands import Actor
from bot.store.location import Location


@dataclass(frozen=True, slots=True)
class Origin:
    here: Location
    """The server and the channel."""
    person: Actor
    at: float
    """By Discord's clock."""
    channel: Audience
    reader: Audience
    """Of a private answer."""
    may_post: bool
    """Whether the channel may gain a message. If not, an answer that would have been public is private."""
    tapped: int | None
    """The message whose button it was."""
    tapped_in_private: bool

    @property
    def guild(self) -> int:
        return self.here.guild

    @property
    def user(self) -> int:
        return self.person.id

    @property
    def own_table(self) -> Location:
        return self.here.owned_by(self.user)


def person(user: discord.User | discord.Member) -> Actor:
    """Someone whose name shows nothing goes by their username."""
    return Actor(user.id, visible(user.display_name) or user.name, username=user.name)
