"""This module keeps each server's standing board current, with at most one edit a minute."""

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
_POST_OPTIONS: dict[str, Any] = {"allowed_mentions": NOBODY, "silent": True}


class StandingBoards:
    """The standing boards are the messages that keep this week's leaderboard up, at most one in each server."""

    def __init__(self, outbox: Outbox, db: Database, clock: Callable[[], float]) -> None:
        self.outbox = outbox
        self.db = db
        self.clock = clock
        self.reading = asyncio.Lock()
        """Boards are read one at a time, which leaves the database to the players."""
        self.boards: dict[int, _Board] = {}

    async def load(self) -> None:
        """Take up the stored boards, each of which waits out what is left of the pause after its last edit."""
        postings = await standing_boards.load(self.db)
        for guild, posting in postings.items():
            board = _Board(self, Location(guild, posting.channel))
            self.boards[guild] = board
            board.sent = SentMessage(posting.message, board.channel)
            board.digest = posting.digest
            pause_left = posting.edited_at + PAUSE_SECONDS - self.clock()
            board.rest(min(pause_left, PAUSE_SECONDS))

    def channel_of(self, guild: int) -> int | None:
        """Return the channel of a server's board, or None if no board is up."""
        board = self.boards.get(guild)
        return board.channel.id if board else None

    def refresh(self, guild: int) -> None:
        """Note that something which a server's board shows may have changed."""
        if board := self.boards.get(guild):
            board.refresh()

    async def put_up(self, channel: Chat) -> None:
        """Post a board in place of the server's last, and pin it if the bot may."""
        board = _Board(self, Location(channel.guild.id, channel.id))
        drawing = await board.read()
        posted = await self.outbox.uploads.send(
            drawing.message, drawing.audience, lambda view: channel.send(**view.as_post(), **_POST_OPTIONS)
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
        """Ask Discord whether a server's board is pinned. Return None if that cannot be found out."""
        board = self.boards.get(guild)
        return await _is_pinned(board.channel, board.id) if board else None

    def _delete(self, board: "_Board | None") -> None:
        if board and board.sent:
            board.delete_soon(board.sent)


class _Board(KeptMessage):
    """A board is the kept message that shows one server's week."""

    WHAT = "a standing board"
    channel: discord.PartialMessageable

    def __init__(self, boards: StandingBoards, where: Location) -> None:
        super().__init__(boards.outbox, where.guild, channel_at(boards.outbox.client, where))
        self._boards = boards
        self.gap_seconds = PAUSE_SECONDS
        self.retries_refusals = True
        self.digest = ""
        """The digest identifies what the message shows, so that an edit which would change nothing is skipped."""

    @property
    def _is_up(self) -> bool:
        """Tell whether this is still its server's board, and has not been replaced or taken down."""
        return self._boards.boards.get(self.guild) is self

    async def read(self) -> Drawing:
        """Draw the board from the database, with a digest of what it shows."""
        async with self._boards.reading:
            overview = await results.overview(self._boards.db, self.guild, self._boards.clock())
        audience = audiences.channel_in(self._boards.db, self.guild)
        message = standing_board_message(overview)
        content = str(components(message.parts, audience.language))
        return Drawing(message, audience, digest(content))

    async def draw(self) -> Drawing | None:
        return await self.read() if self._is_up else None

    async def has_news(self) -> bool:
        """Tell whether the bot can edit the board, and an edit would change what it shows."""
        if self.route is not Route.BOT:
            return False
        drawing = await self.draw()
        return drawing is not None and drawing.shows != self.digest

    def new_post(self, refusal: discord.HTTPException | None) -> dict[str, Any] | None:
        """Return the options for posting the board afresh if its message is another author's, or else None.

        That happens when the database has come from another application.
        """
        if refusal is not None and refusal.code == failures.ANOTHER_AUTHORS:
            return {**_POST_OPTIONS, "nonce": f"board.{self.id}"}
        return None

    async def note_shown(self, drawing: Drawing) -> None:
        """Remember what the board shows, and store that for the next start."""
        self.digest = drawing.shows
        if self._is_up:
            posting = Posting(self.channel.id, self.id, self.digest, self._boards.clock())
            await standing_boards.save(self._boards.db, self.guild, posting)

    async def note_moved(self, replaced: SentMessage | None) -> None:
        """Pin the board's new message, unless the old message is known to be unpinned, and delete the old message."""
        if replaced and await _is_pinned(self.channel, replaced.id) is not False:
            with failures.reported("pin a standing board", "`/settings show` tells the admins.", self.guild):
                await self.channel.get_partial_message(self.id).pin()
        await super().note_moved(replaced)

    async def note_stuck(self, refusal: Exception | None) -> None:
        """Stop keeping the board for good if its message has been deleted."""
        if refusal and failures.is_deleted(refusal) and self._is_up:
            del self._boards.boards[self.guild]
            self.retries_refusals = False
            await standing_boards.delete(self._boards.db, self.guild)


async def _is_pinned(channel: discord.PartialMessageable, message: int) -> bool | None:
    """Ask Discord whether a message is pinned. Return None if the request fails."""
    with suppress(*failures.REQUEST_ERRORS):
        return (await channel.fetch_message(message)).pinned
    return None
