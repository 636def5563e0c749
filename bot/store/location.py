"""Where a table is."""

from typing import NamedTuple

Key = tuple[int, int, int]


class Location(NamedTuple):
    """A channel's shared table, or with an owner that person's own, which goes with them from channel to channel."""

    guild: int
    channel: int
    owner: int = 0

    @property
    def key(self) -> Key:
        """Locations with one key hold one table."""
        return self.guild, self.owner, 0 if self.owner else self.channel

    def owned_by(self, user: int) -> "Location":
        return Location(self.guild, self.channel, user)
