"""The edge: where a message is put into a language, drawn, and made to fit."""

import asyncio
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from io import BytesIO
from typing import Any, NamedTuple

import discord

from bot.chat.kit import card_emojis
from bot.chat.kit.audience import Audience
from bot.chat.kit.layout import BOX, PICTURE, TEXT, Attachment, Json, Message, components
from bot.chat.kit.markdown import escaped
from bot.language.phrases import Language

TEXT_LIMIT, _ALT_TEXT_LIMIT = 4000, 1024
_CUT = "…"
_QUICK_AT_ONCE = 16
_DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")
"""One slow picture at a time, which bounds the memory that they take."""
NOBODY = discord.AllowedMentions.none()


class _View(discord.ui.LayoutView):
    """A finished view, which discord.py sends and never stores. Clicks find their way by `custom_id` alone."""

    def __init__(self, parts: list[Json]) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        self.stop()

    def to_components(self) -> list[Json]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True


class Rendered(NamedTuple):
    parts: list[Json]
    contents: dict[str, bytes]
    """Of its files, by name."""

    def as_post(self) -> dict[str, Any]:
        return {"view": _View(self.parts), "files": self.files()}

    def as_edit(self) -> dict[str, Any]:
        """An edit keeps only the files that it names, and may ping unless it is told each time not to."""
        return {"view": _View(self.parts), "attachments": self.files(), "allowed_mentions": NOBODY}

    def files(self) -> list[discord.File]:
        """Fresh ones, since a request uses them up."""
        return [discord.File(BytesIO(content), filename) for filename, content in self.contents.items()]


def only(users: Iterable[int]) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=list(map(discord.Object, users))
    )


async def render(message: Message, audience: Audience) -> Rendered:
    parts, files = components(message.parts, audience.language), {file.filename: file for file in message.files}
    for picture in _of_type(PICTURE, parts):
        (item,) = picture["items"]
        if audience.sees_pictures:
            item["description"] = item["description"][:_ALT_TEXT_LIMIT]
        else:
            del files[item["media"]["url"].removeprefix("attachment://")], picture["items"]
            picture.update(type=TEXT, content=escaped(item["description"]))
    _fit(list(_of_type(TEXT, parts)))
    return Rendered(parts, {filename: await _made(file, audience.language) for filename, file in files.items()})


async def _made(file: Attachment, language: Language) -> bytes:
    loop = asyncio.get_running_loop()
    if not file.quick:
        return await loop.run_in_executor(_DRAWING_THREAD, file.make, language)
    async with _turn_to_draw(loop):
        await asyncio.sleep(0)  # A few to a pass of the loop, so that a burst of taps is still acknowledged in time.
        return file.make(language)


@lru_cache(maxsize=1)
def _turn_to_draw(_: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(_QUICK_AT_ONCE)


def _fit(texts: list[Json]) -> None:
    if _length(texts) > TEXT_LIMIT:  # An emoji costs five times the characters of a card in text.
        for text in texts:
            text["content"] = card_emojis.without_emojis(text["content"])
    while _length(texts) > TEXT_LIMIT:
        longest = max(texts, key=lambda text: len(text["content"]))
        longest["content"] = _shorter(longest["content"])


def _shorter(content: str) -> str:
    """A block loses a line from before its last, which often says what it was. A lone line loses its end."""
    lines = [line for line in content.split("\n") if line != _CUT]
    if len(lines) > 2:
        return "\n".join([*lines[:-2], _CUT, lines[-1]])
    return content[: len(content) * 9 // 10 - 1] + _CUT


def _of_type(wanted: int, parts: list[Json]) -> Iterator[Json]:
    for part in parts:
        if part["type"] == wanted:
            yield part
        elif part["type"] == BOX:
            yield from _of_type(wanted, part["components"])


def _length(texts: list[Json]) -> int:
    """In UTF-16 units, the stricter of the ways that Discord may count."""
    return sum(len(text["content"].encode("utf-16-le")) for text in texts) // 2
