"""What stands for a person where their id must not be kept."""

from bot.engine.shoe import digest

EVERY_SERVER = 0


def id_hash(guild: int, user: int) -> str:
    return digest(f"removed:{guild}:{user}")
