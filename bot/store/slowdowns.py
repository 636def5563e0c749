"""The last time that pictures could not keep up, in a file beside the database, for `holecard doctor` to tell of."""

from enum import StrEnum, auto
from pathlib import Path

import msgspec

from bot.store.db import files


class Cause(StrEnum):
    LINE = auto()
    PROCESSOR = auto()


class Slowdown(msgspec.Struct, frozen=True):
    cause: Cause
    bytes_a_second: float
    """Of the line."""
    at: float

    def __str__(self) -> str:
        if self.cause is Cause.PROCESSOR:
            limit = "this machine's processor is the limit"
        else:
            limit = f"this machine's line is the limit, uploading about {self.bytes_a_second * 8 / 10**6:.1f} Mbit/s"
        return f"{limit}. Tables whose pictures would be late are shown compact until there is room"


def save(database: Path, slowdown: Slowdown) -> None:
    files.write_whole(files.beside(database, ".slowdown"), msgspec.json.encode(slowdown))


def last(database: Path) -> Slowdown | None:
    try:
        return msgspec.json.decode(files.beside(database, ".slowdown").read_bytes(), type=Slowdown)
    except (FileNotFoundError, msgspec.DecodeError):
        return None
