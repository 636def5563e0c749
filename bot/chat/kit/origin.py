"""This module describes where a request comes from. The router works that out once, and nothing changes it."""

from dataclasses import dataclass
from enum import Enum, auto

import discord

from bot.chat.kit.audience import Audience
from bot.engine.names import visible
from bot.engine.table.commands import Actor
from bot.store.location import Location


class Venue(Enum):
    """A venue is the kind of place in Discord that a request comes from."""

    SERVER = auto()
    SERVER_WITHOUT_THE_BOT = auto()
    GROUP = auto()
    """This is a group message, or a direct message between two people."""
    DIRECT = auto()
    """This is a direct message with the bot."""

    @property
    def has_bot(self) -> bool:
        """Tell whether the bot is a member here. If not, only an interaction's token can send anything."""
        return self is Venue.SERVER

    @property
    def has_guests(self) -> bool:
        """Tell whether there may be people here who can tap, but cannot type the commands."""
        return self in (Venue.SERVER_WITHOUT_THE_BOT, Venue.GROUP)


@dataclass(frozen=True, slots=True)
class Origin:
    """An origin says who made a request, where they made it, and how they are shown things."""

    here: Location
    """This is the server or conversation, and the channel."""
    venue: Venue
    person: Actor
    at: float
    """This is when the request was made, by Discord's clock."""
    channel: Audience
    """This is the audience of a public answer."""
    reader: Audience
    """This is the audience of a private answer."""
    welcome: bool
    """This is False in a channel that the server's settings keep the bot out of."""
    kept_private: bool
    """This is True where Discord makes this person's answers private."""
    tapped: int | None
    """This is the id of the message that was tapped, or None for a request that is answered as a command."""
    tapped_in_private: bool
    can_type: bool
    """This is True if the person surely has the slash commands."""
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
        """Return the location of this person's own table here."""
        return self.here.owned_by(self.user)


def person(user: discord.User | discord.Member) -> Actor:
    """Turn a Discord user into an actor. Someone whose display name shows nothing goes by their username."""
    return Actor(user.id, visible(user.display_name) or user.name, username=user.name)
