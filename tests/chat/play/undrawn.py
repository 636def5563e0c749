"""This module spares a test in the club the drawing of pictures that it does not look at."""

from functools import partial

from bot.chat.kit import rendering


def put_off_drawing(monkeypatch):
    """Have the bot send a few bytes in place of each picture. Return a map from those to a function that draws it."""
    put_off = {}

    async def stand_in(file, language):
        content = f"picture {len(put_off)}".encode()
        put_off[content] = partial(file.make, language)
        return content

    monkeypatch.setattr(rendering, "_drawn", stand_in)
    return put_off
