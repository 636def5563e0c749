"""This module takes the last step before a message is sent: it is put into a language, drawn, and made to fit."""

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

TEXT_LIMIT = 4000
_ALT_TEXT_LIMIT = 1024
_CUT = "…"
_HEADER_BYTES = 600
_DRAWING_THREAD = ThreadPoolExecutor(1, "drawing")
"""Pictures are drawn one at a time, which bounds the memory that they take."""
NOBODY = discord.AllowedMentions.none()


class Undrawable(Exception):
    """This is raised when drawing a picture fails, as it does if Pillow was built without something that it needs."""


class _View(discord.ui.LayoutView):
    """This view is already stopped, so discord.py sends it and never stores it. Taps are routed by `custom_id`."""

    def __init__(self, parts: list[Json]) -> None:
        super().__init__(timeout=None)
        self._parts = parts
        self.stop()

    def to_components(self) -> list[Json]:
        return self._parts

    def has_components_v2(self) -> bool:
        return True


class _KeptFile(NamedTuple):
    """This is a file that a message has already. Discord finds it for a component only by both its id and its name."""

    id: int
    filename: str

    def to_dict(self) -> Json:
        return self._asdict()


class Rendered(NamedTuple):
    """A rendered message is ready to send, as Discord's components and the files that go with them."""

    parts: list[Json]
    contents: dict[str, bytes]
    """This maps the name of each file that is to be uploaded to its bytes."""
    kept: tuple[_KeptFile, ...] = ()

    @property
    def size(self) -> int:
        """Return about how many bytes the request that sends this message will have."""
        json_bytes = len(msgspec.json.encode(self.parts))
        file_bytes = sum(len(content) for content in self.contents.values())
        return _HEADER_BYTES + json_bytes + file_bytes

    @property
    def has_pictures(self) -> bool:
        return any(_of_type(PICTURE, self.parts))

    def keeping(self, attached: Mapping[str, int]) -> "Rendered":
        """Return a copy that keeps the files which are `attached` already, and does not upload them again.

        `attached` maps names to ids. A picture's name follows from its bytes, so the same name means the same picture.
        """
        fresh = {name: content for name, content in self.contents.items() if name not in attached}
        kept = tuple(_KeptFile(attached[name], name) for name in self.contents if name in attached)
        return Rendered(self.parts, fresh, kept)

    def as_post(self) -> dict[str, Any]:
        """Return the arguments with which discord.py sends this as a new message."""
        return {"view": _View(self.parts), "files": self._files()}

    def as_edit(self) -> dict[str, Any]:
        """Return the arguments with which discord.py edits a message to show this.

        An edit keeps only the files that it names, and may ping people unless it is told each time not to.
        """
        return {"view": _View(self.parts), "attachments": [*self._files(), *self.kept], "allowed_mentions": NOBODY}

    def _files(self) -> list[discord.File]:
        """Make the files to upload afresh, since a request uses them up."""
        return [discord.File(BytesIO(content), filename) for filename, content in self.contents.items()]


def only(users: Iterable[int], roles: Iterable[int] = ()) -> discord.AllowedMentions:
    """Allow a message to ping these users and roles, and nobody else."""
    return discord.AllowedMentions(
        everyone=False,
        roles=list(map(discord.Object, roles)) or False,
        replied_user=False,
        users=list(map(discord.Object, users)),
    )


async def render(
    message: Message, language: Language, command_ids: Mapping[str, int] | None = None, *, pictures: bool = False
) -> Rendered:
    """Put a message into a language, make its files, link the commands that it names, and cut its text to fit.

    Without `pictures`, words take their place. A message that has pictures or names commands should be sent through
    `Uploads`, which knows the commands' ids and whether there is time for pictures.
    """
    if message.plainer and not pictures:
        message = message.plainer()
    parts = components(message.parts, language)
    files = {file.filename: file for file in message.files}
    contents = {name: file.make(language) for name, file in files.items() if not file.picture_bytes}
    for picture in _of_type(PICTURE, parts):
        if pictures:
            name, content = await _fill_in(picture, files, language)
            contents[name] = content
        else:
            _replace_with_its_description(picture)
    texts = list(_of_type(TEXT, parts))
    for text in texts:
        text["content"] = with_commands_linked(text["content"], command_ids or {})
    _cut_to_fit(texts)
    return Rendered(parts, contents)


def pictures_on(message: discord.Message) -> dict[str, int]:
    """Return the attachment id of each picture on a message, by its file's name.

    Discord lists a file that a component shows in that component alone, and not among the message's attachments.
    """
    ids = {}
    galleries = [part for part in message.components if isinstance(part, discord.MediaGalleryComponent)]
    for gallery in galleries:
        for item in gallery.items:
            if item.media.attachment_id:
                filename = urlsplit(item.media.url).path.rpartition("/")[2]
                ids[filename] = item.media.attachment_id
    return ids


async def _fill_in(picture: Json, files: Mapping[str, Attachment], language: Language) -> tuple[str, bytes]:
    """Draw the file that a picture component shows, point the component at it, and return its name and bytes.

    The name includes a hash of the bytes, so that an unchanged picture is known by its name.
    """
    (item,) = picture["items"]
    file = files[item["media"]["url"].removeprefix("attachment://")]
    content = await _drawn(file, language)
    digest = sha256(content).hexdigest()[:12]
    name = file.filename.replace(".", f"-{digest}.")
    item["media"] = {"url": f"attachment://{name}"}
    item["description"] = item["description"][:_ALT_TEXT_LIMIT]
    return name, content


def _replace_with_its_description(picture: Json) -> None:
    """Turn a picture component into a block of text that describes the picture."""
    (item,) = picture.pop("items")
    picture.update(type=TEXT, content=escaped(item["description"]))


async def _drawn(file: Attachment, language: Language) -> bytes:
    """Draw a picture on the drawing thread and return its bytes, or raise `Undrawable`."""
    try:
        return await asyncio.get_running_loop().run_in_executor(_DRAWING_THREAD, file.make, language)
    except Exception as error:
        raise Undrawable from error


def _cut_to_fit(texts: list[Json]) -> None:
    """Shorten blocks of text in place until they fit in one message: first their emojis, and then the longest block."""
    if _length(texts) > TEXT_LIMIT:  # An emoji costs five times the characters of a card in text.
        for text in texts:
            text["content"] = card_emojis.without_emojis(text["content"])
    while _length(texts) > TEXT_LIMIT:
        longest = max(texts, key=lambda text: len(text["content"]))
        longest["content"] = _shorter(longest["content"])


def _shorter(content: str) -> str:
    """Return a block of text without its last line but one, or if it has too few lines, without its last tenth.

    The last line is kept because it often says what the block was.
    """
    lines = [line for line in content.split("\n") if line != _CUT]
    if len(lines) > 2:
        return "\n".join([*lines[:-2], _CUT, lines[-1]])
    return content[: len(content) * 9 // 10 - 1] + _CUT


def _of_type(wanted: int, parts: list[Json]) -> Iterator[Json]:
    """Yield the components of one type, including those inside boxes."""
    for part in parts:
        if part["type"] == wanted:
            yield part
        elif part["type"] == BOX:
            yield from _of_type(wanted, part["components"])


def _length(texts: list[Json]) -> int:
    """Return the length of some blocks of text in UTF-16 units, the stricter of the ways that Discord may count."""
    return sum(len(text["content"].encode("utf-16-le")) for text in texts) // 2
