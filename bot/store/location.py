"""Where a table is, and so which kind of table it is."""

from enum import Enum, auto
from typing import NamedTuple

Key = tuple[int, int, int, int]


class TableKind(Enum):
    SHARED = auto()
    """A channel's table, which anyone there can join."""
    OWN = auto()
    """One person's table, which goes with them from channel to channel."""
    HEAT = auto()
    """One entrant's table in a cup."""
    FINAL = auto()
    """The finalists' table in a cup."""

    @property
    def is_private(self) -> bool:
        return self in (TableKind.OWN, TableKind.HEAT)

    @property
    def is_in_a_cup(self) -> bool:
        return self in (TableKind.HEAT, TableKind.FINAL)


class Location(NamedTuple):
    """A channel's shared table, unless one of the methods below has made it into another kind."""

    guild: int
    """A conversation is a little server of its own, under its channel's id made negative, which no server has."""
    channel: int
    owner: int = 0
    cup: int = 0

    @property
    def kind(self) -> TableKind:
        if self.cup:
            return TableKind.HEAT if self.owner else TableKind.FINAL
        return TableKind.OWN if self.owner else TableKind.SHARED

    @property
    def key(self) -> Key:
        """Return what tells tables apart. A private table is the same one in every channel of its server."""
        return self.guild, self.owner, 0 if self.owner else self.channel, self.cup

    @property
    def is_conversation(self) -> bool:
        return self.guild < 0

    @property
    def in_the_channel(self) -> "Location":
        """Return the location of this channel's shared table."""
        return Location(self.guild, self.channel)

    def owned_by(self, user: int) -> "Location":
        return Location(self.guild, self.channel, user)

    def heat(self, cup: int, entrant: int) -> "Location":
        return Location(self.guild, self.channel, entrant, cup)

    def final(self, cup: int) -> "Location":
        return Location(self.guild, self.channel, 0, cup)
