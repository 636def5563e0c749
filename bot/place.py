"""Where a table is."""

from typing import NamedTuple


class Place(NamedTuple):
    guild: int
    channel: int
