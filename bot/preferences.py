"""This module defines what a person can choose for themselves in a server. The names and values here are stored."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Look(StrEnum):
    """A look is a way to show a table: as a picture, as small cards in lines, or in words for a screen reader."""

    FELT = auto()
    COMPACT = auto()
    TEXT = auto()


@dataclass(frozen=True, slots=True)
class Preferences:
    look: Look | None = None
    """The look is None for someone who uses the server's."""
    coach: bool = False
    language: str | None = None
    """The language is None for someone who uses that of their Discord app."""
