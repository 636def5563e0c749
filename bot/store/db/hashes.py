"""This module makes the hash that stands for a person where their id must not be kept."""

from bot.engine.shoe import digest

EVERY_SERVER = 0
"""This number takes the place of a server's id in a record that applies everywhere."""
DIRECT_MESSAGE = -1
"""This number stands for a person's direct message with the bot, whose own id would tell who they are."""


def id_hash(guild: int, user: int) -> str:
    return digest(f"removed:{guild}:{user}")
