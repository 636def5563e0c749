"""This module says where a table is, and so which kind of table it is."""

from enum import Enum, auto
from typing import NamedTuple

Key = tuple[int, int, int, int]


class TableKind(Enum):
    SHARED = auto()
    """A shared table belongs to a channel, and anyone there can join it."""
    OWN = auto()
    """An own table belongs to one person, and goes with them from channel to channel."""
    HEAT = auto()
    """A heat is one entrant's table in a cup."""
    FINAL = auto()
    """The final is the finalists' table in a cup."""

    @property
    def is_private(self) -> bool:
        return self in (TableKind.OWN, TableKind.HEAT)

    @property
    def is_in_a_cup(self) -> bool:
        return self in (TableKind.HEAT, TableKind.FINAL)


class Location(NamedTuple):
    """A location says where a table is. With neither an owner nor a cup, it means a channel's shared table."""

    guild: int
    """A conversation counts as a server whose id is its channel's id made negative, which no real server has."""
    channel: int
    owner: int = 0
    """The owner is the user whose private table this is, or 0 for a table that is not private."""
    cup: int = 0
    """This is the id of the table's cup, or 0 for a table that is in no cup."""

    @property
    def kind(self) -> TableKind:
        if self.cup:
            return TableKind.HEAT if self.owner else TableKind.FINAL
        return TableKind.OWN if self.owner else TableKind.SHARED

    @property
    def key(self) -> Key:
        """Return what tells tables apart. A private table is the same one in every channel of its server."""
        channel = 0 if self.owner else self.channel
        return self.guild, self.owner, channel, self.cup

    @property
    def is_conversation(self) -> bool:
        return self.guild < 0

    @property
    def in_the_channel(self) -> "Location":
        """Return the location of this channel's shared table."""
        return Location(self.guild, self.channel)

    def owned_by(self, user: int) -> "Location":
        """Return the location of someone's own table, as played in this channel."""
        return Location(self.guild, self.channel, user)

    def heat(self, cup: int, entrant: int) -> "Location":
        """Return the location of an entrant's heat, as played in this channel."""
        return Location(self.guild, self.channel, entrant, cup)

    def final(self, cup: int) -> "Location":
        """Return the location of a cup's final in this channel."""
        return Location(self.guild, self.channel, 0, cup)
