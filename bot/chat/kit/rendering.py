"""The edge: where a message is put into a language, drawn, and made to fit."""

import asyncio
from collections.abc import Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import discord
import msgspec

from bot.chat.kit import card_emojis
from bot.chat.kit.layout import BOX, PICTURE, TEXT, Attachment, Json, Message, components
from bot.chat.kit.markdown import escaped, with_commands_linked
from bot.language.phrases import Language

TEXT_LIMIT, _ALT_TEXT_LIMIT = 4000, 1024
_CUT = "…"
_HEADER_BYTES = 600
_DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")
"""One picture at a time, which bounds the memory that they take."""
NOBODY = discord.AllowedMentions.none()


class Undrawable(Exception):
    """Drawing a picture failed, as it does when Pillow was built without something that it needs."""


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


class _Kept(NamedTuple):
    """A file that a message has already. Discord finds it for a component only if it is given both."""

    id: int
    filename: str

    def to_dict(self) -> Json:
        return self._asdict()


class Rendered(NamedTuple):
    parts: list[Json]
    contents: dict[str, bytes]
    """Of the files to upload, by name."""
    kept: tuple[_Kept, ...] = ()

    @property
    def size(self) -> int:
        return _HEADER_BYTES + len(msgspec.json.encode(self.parts)) + sum(map(len, self.contents.values()))

    @property
    def has_pictures(self) -> bool:
        return any(_of_type(PICTURE, self.parts))

    def keeping(self, attached: Mapping[str, int]) -> "Rendered":
        """For a message that has some of these files, whose names follow from their contents."""
        fresh = {name: content for name, content in self.contents.items() if name not in attached}
        return Rendered(self.parts, fresh, tuple(_Kept(attached[name], name) for name in self.contents.keys() - fresh))

    def as_post(self) -> dict[str, Any]:
        return {"view": _View(self.parts), "files": self._files()}

    def as_edit(self) -> dict[str, Any]:
        """An edit keeps only the files that it names, and may ping unless it is told each time not to."""
        return {"view": _View(self.parts), "attachments": [*self._files(), *self.kept], "allowed_mentions": NOBODY}

    def _files(self) -> list[discord.File]:
        """Fresh ones, since a request uses them up."""
        return [discord.File(BytesIO(content), filename) for filename, content in self.contents.items()]


def only(users: Iterable[int], roles: Iterable[int] = ()) -> discord.AllowedMentions:
    return discord.AllowedMentions(
        everyone=False,
        roles=list(map(discord.Object, roles)) or False,
        replied_user=False,
        users=list(map(discord.Object, users)),
    )


async def render(
    message: Message, language: Language, command_ids: Mapping[str, int] | None = None, *, pictures: bool = False
) -> Rendered:
    """A message that has pictures or names commands is sent through `Uploads`, which knows what it can have."""
    if message.plainer and not pictures:
        message = message.plainer()
    parts, files = components(message.parts, language), {file.filename: file for file in message.files}
    contents = {name: file.make(language) for name, file in files.items() if not file.picture_bytes}
    for picture in _of_type(PICTURE, parts):
        (item,) = picture["items"]
        if pictures:
            file = files[item["media"]["url"].removeprefix("attachment://")]
            content = await _drawn(file, language)
            name = file.filename.replace(".", f"-{sha256(content).hexdigest()[:12]}.")
            contents[name] = content
            item.update(media={"url": f"attachment://{name}"}, description=item["description"][:_ALT_TEXT_LIMIT])
        else:
            del picture["items"]
            picture.update(type=TEXT, content=escaped(item["description"]))
    texts = list(_of_type(TEXT, parts))
    for text in texts:
        text["content"] = with_commands_linked(text["content"], command_ids or {})
    _fit(texts)
    return Rendered(parts, contents)


def pictures_on(message: discord.Message) -> dict[str, int]:
    """Their ids, by name. Discord lists a file that a component shows in that component alone."""
    galleries = (part for part in message.components if isinstance(part, discord.MediaGalleryComponent))
    shown = (item.media for gallery in galleries for item in gallery.items)
    return {urlsplit(one.url).path.rpartition("/")[2]: one.attachment_id for one in shown if one.attachment_id}


async def _drawn(file: Attachment, language: Language) -> bytes:
    try:
        return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, file.make, language)
    except Exception as error:
        raise Undrawable from error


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
