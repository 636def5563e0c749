"""Where a request comes from. The router works it out once, and nothing changes it."""

from dataclasses import dataclass
from enum import Enum, auto

import discord

from bot.chat.kit.audience import Audience
from bot.engine.names import visible
from bot.engine.table.commands import Actor
from bot.store.location import Location


class Venue(Enum):
    SERVER = auto()
    SERVER_WITHOUT_THE_BOT = auto()
    GROUP = auto()
    """Or a direct message between two people."""
    DIRECT = auto()
    """With the bot."""

    @property
    def has_bot(self) -> bool:
        """If not, nothing can be sent there but through an interaction's token."""
        return self is Venue.SERVER

    @property
    def has_guests(self) -> bool:
        """People who can tap, but cannot type the commands."""
        return self in (Venue.SERVER_WITHOUT_THE_BOT, Venue.GROUP)


@dataclass(frozen=True, slots=True)
class Origin:
    here: Location
    """The server or conversation, and the channel."""
    venue: Venue
    person: Actor
    at: float
    """By Discord's clock."""
    channel: Audience
    reader: Audience
    """Of a private answer."""
    welcome: bool
    """This is False in a channel that the server's settings keep the bot out of."""
    kept_private: bool
    """This is True where Discord makes this person's answers private."""
    tapped: int | None
    """The message whose button it was."""
    tapped_in_private: bool
    can_type: bool
    """This is True if they surely have the commands."""
    repeated: bool = False
    """This is True for a command that has only just had a public answer here."""

    @property
    def may_post(self) -> bool:
        """Tell whether this request's answer may be a new public message. If not, it is private."""
        return self.welcome and not self.kept_private and not self.repeated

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
