"""Keeping each server's standing board current, with at most one edit a minute."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.kit.kept import Drawing, KeptMessage, Route
from bot.chat.kit.layout import components
from bot.chat.kit.outbox import Outbox
from bot.chat.kit.rendering import NOBODY
from bot.chat.kit.sent import SentMessage, channel_at
from bot.chat.league.channels import Chat
from bot.chat.league.messages.standing_board import standing_board_message
from bot.engine.shoe import digest
from bot.store.db.database import Database
from bot.store.league import results, standing_boards
from bot.store.league.standing_boards import Posting
from bot.store.location import Location

PAUSE_SECONDS = 60
_POSTING: dict[str, Any] = {"allowed_mentions": NOBODY, "silent": True}


class StandingBoards:
    def __init__(self, outbox: Outbox, db: Database, clock: Callable[[], float]) -> None:
        self.outbox = outbox
        self.db = db
        self.clock = clock
        self.reading = asyncio.Lock()
        """Boards are read one at a time, which leaves the database to the players."""
        self.boards: dict[int, _Board] = {}

    async def load(self) -> None:
        for guild, posting in (await standing_boards.load(self.db)).items():
            self.boards[guild] = board = _Board(self, Location(guild, posting.channel))
            board.sent = SentMessage(posting.message, board.channel)
            board.digest = posting.digest
            board.rest(min(posting.edited_at + PAUSE_SECONDS - self.clock(), PAUSE_SECONDS))

    def channel_of(self, guild: int) -> int | None:
        return board.channel.id if (board := self.boards.get(guild)) else None

    def refresh(self, guild: int) -> None:
        """Note that something which a server's board shows may have changed."""
        if board := self.boards.get(guild):
            board.refresh()

    async def put_up(self, channel: Chat) -> None:
        """Post a board in place of the server's last, and pin it if the bot may."""
        board = _Board(self, Location(channel.guild.id, channel.id))
        drawing = await board.read()
        posted = await self.outbox.uploads.send(
            drawing.message, drawing.audience, lambda view: channel.send(**view.as_post(), **_POSTING)
        )
        board.sent = SentMessage(posted.id, board.channel)
        board.rest(PAUSE_SECONDS)
        self._delete(self.boards.get(board.guild))
        self.boards[board.guild] = board
        await board.note_shown(drawing)
        if channel.permissions_for(channel.guild.me).pin_messages:
            with failures.reported("pin a standing board", "The admin is told.", board.guild):
                await posted.pin()

    async def take_down(self, guild: int) -> None:
        self._delete(self.boards.pop(guild, None))
        await standing_boards.delete(self.db, guild)

    async def is_pinned(self, guild: int) -> bool | None:
        """Ask Discord whether a server's board is pinned. Returns None if that cannot be found out."""
        board = self.boards.get(guild)
        return await _is_pinned(board.channel, board.id) if board else None

    def _delete(self, board: "_Board | None") -> None:
        if board and board.sent:
            board.delete_soon(board.sent)


class _Board(KeptMessage):
    WHAT = "a standing board"
    channel: discord.PartialMessageable

    def __init__(self, boards: StandingBoards, where: Location) -> None:
        super().__init__(boards.outbox, where.guild, channel_at(boards.outbox.client, where))
        self._boards = boards
        self.gap_seconds = PAUSE_SECONDS
        self.retries_refusals = True
        self.digest = ""

    @property
    def _stands(self) -> bool:
        return self._boards.boards.get(self.guild) is self

    async def read(self) -> Drawing:
        async with self._boards.reading:
            overview = await results.overview(self._boards.db, self.guild, self._boards.clock())
        audience = audiences.channel_in(self._boards.db, self.guild)
        message = standing_board_message(overview)
        return Drawing(message, audience, digest(str(components(message.parts, audience.language))))

    async def draw(self) -> Drawing | None:
        return await self.read() if self._stands else None

    async def has_news(self) -> bool:
        drawing = await self.draw() if self.route is Route.BOT else None
        return drawing is not None and drawing.shows != self.digest

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Post it afresh only if the database has come from another application."""
        is_anothers = refusal is not None and refusal.code == failures.ANOTHER_AUTHORS
        return {**_POSTING, "nonce": f"board.{self.id}"} if is_anothers else None

    async def note_shown(self, drawing: Drawing) -> None:
        self.digest = drawing.shows
        if self._stands:
            posting = Posting(self.channel.id, self.id, self.digest, self._boards.clock())
            await standing_boards.save(self._boards.db, self.guild, posting)

    async def note_moved(self, replaced: SentMessage | None) -> None:
        if replaced and await _is_pinned(self.channel, replaced.id) is not False:
            with failures.reported("pin a standing board", "`/settings show` tells the admins.", self.guild):
                await self.channel.get_partial_message(self.id).pin()
        await super().note_moved(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:
        """Stop for good if the message has been deleted."""
        if refusal and failures.is_deleted(refusal) and self._stands:
            del self._boards.boards[self.guild]
            self.retries_refusals = False
            await standing_boards.delete(self._boards.db, self.guild)


async def _is_pinned(channel: discord.PartialMessageable, message: int) -> bool | None:
    with suppress(*failures.REQUEST_ERRORS):
        return (await channel.fetch_message(message)).pinned
    return None
