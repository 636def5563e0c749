"""Where a table is."""

from typing import NamedTuple

Key = tuple[int, int, int, int]


class Location(NamedTuple):
    """A channel's shared table, or with an owner that person's own, which goes with them from channel to channel.

    In a cup, the shared one is the final and the own ones are the heats.
    """

    guild: int
    """A conversation is a little server of its own, under its channel's id made negative, which no server has."""
    channel: int
    owner: int = 0
    cup: int = 0

    @property
    def key(self) -> Key:
        """Locations with one key hold one table."""
        return self.guild, self.owner, 0 if self.owner else self.channel, self.cup

    @property
    def is_conversation(self) -> bool:
        return self.guild < 0

    @property
    def in_the_channel(self) -> "Location":
        """That of the channel's ordinary shared table."""
        return Location(self.guild, self.channel)

    def owned_by(self, user: int) -> "Location":
        return Location(self.guild, self.channel, user)

    def in_cup(self, cup: int, entrant: int = 0) -> "Location":
        return Location(self.guild, self.channel, entrant, cup)
