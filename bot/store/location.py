"""Where a table is."""

from typing import NamedTuple

Key = tuple[int, int, int]


class Place(NamedTuple):
    """A channel's shared table, or with an owner that person's own, which goes with them from channel to channel."""

    guild: int
    channel: int
    owner: int = 0

    @property
    def key(self) -> Key:
        """Places with one key hold one table."""
        return self.guild, self.owner, 0 if self.owner else self.channel

    def owned_by(self, user: int) -> "Place":
        return Place(self.guild, self.channel, user)
