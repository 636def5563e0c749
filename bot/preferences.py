"""What a person has chosen for themselves in a server. The names and values here are stored."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Look(StrEnum):
    FELT = auto()
    COMPACT = auto()
    TEXT = auto()


@dataclass(frozen=True, slots=True)
class Preferences:
    look: Look | None = None
    """None follows the server."""
    coach: bool = False
    language: str | None = None
    """None follows their Discord app."""
