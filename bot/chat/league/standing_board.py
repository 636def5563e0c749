"""Keeping each server's standing board current, with at most one edit a minute."""

import asyncio
from collections.abc import Callable
from functools import partial

import discord

from bot.chat import audiences
from bot.chat.kit import failures, jobs
from bot.chat.kit.pacer import Pacer
from bot.chat.kit.rendering import NOBODY, Rendered, render
from bot.chat.league.channels import Chat
from bot.chat.league.messages.standing_board import standing_board_message
from bot.engine.shoe import digest
from bot.store.db.database import Database
from bot.store.league import results, standing_boards
from bot.store.league.standing_boards import Posting
from bot.tasks import Tasks

PAUSE_SECONDS = 60
_EDITS_A_SECOND = 5
"""Every server's day can turn at once."""
_GONE = (failures.UNKNOWN_MESSAGE, failures.UNKNOWN_CHANNEL, failures.UNKNOWN_GUILD)


class StandingBoards:
    def __init__(self, client: discord.Client, db: Database, long_tasks: Tasks, clock: Callable[[], float]) -> None:
        self._client, self._db, self._long_tasks, self._clock = client, db, long_tasks, clock
        self._postings: dict[int, Posting] = {}
        self._due: set[int] = set()
        self._pacer, self._looking = Pacer(_EDITS_A_SECOND), asyncio.Lock()

    async def load(self) -> None:
        self._postings = await standing_boards.load(self._db)

    def channel_of(self, guild: int) -> int | None:
        return posting.channel if (posting := self._postings.get(guild)) else None

    async def put_up(self, channel: Chat) -> None:
        """In place of the server's last, and pinned if the bot may."""
        message = await self._post(channel.guild.id, channel.id)
        if channel.permissions_for(channel.guild.me).pin_messages:
            with failures.reported("pin a standing board", "It stays unpinned.", channel.guild.id):
                await message.pin()

    async def _post(self, guild: int, channel_id: int) -> discord.Message:
        view, channel = await self._draw(guild), self._client.get_partial_messageable(channel_id)
        message = await channel.send(**view.as_post(), allowed_mentions=NOBODY, silent=True)
        posting = Posting(channel.id, message.id, _digest(view), self._clock())
        replaced, self._postings[guild] = self._postings.get(guild), posting
        await standing_boards.save(self._db, guild, posting)
        await self._delete(replaced)
        return message

    async def take_down(self, guild: int) -> None:
        await self._delete(await self._forget(guild))

    def refresh(self, guild: int) -> None:
        """Something that it shows may have changed."""
        if guild in self._postings and guild not in self._due:
            self._due.add(guild)
            self._long_tasks.start(self._update_in_turn(guild, self._postings[guild]))

    async def _update_in_turn(self, guild: int, last: Posting) -> None:
        await asyncio.sleep(min(max(last.edited_at + PAUSE_SECONDS - self._clock(), 0), PAUSE_SECONDS))
        if not await jobs.attempt(partial(self._update, guild, last), "update a standing board", guild):
            await asyncio.sleep(PAUSE_SECONDS)
            self.refresh(guild)

    async def _update(self, guild: int, last: Posting) -> None:
        """Only a board that has changed waits for a turn to be edited."""
        async with self._looking:  # One at a time, which leaves the database to the players.
            self._due.discard(guild)
            view = await self._draw(guild)
        posting = self._postings.get(guild)
        if not (posting and self._client.get_guild(guild)) or _digest(view) == posting.digest:
            return
        if posting.edited_at != last.edited_at:  # It was edited or put up afresh meanwhile.
            self.refresh(guild)
            return
        self._postings[guild] = posting._replace(edited_at=self._clock())
        await self._pacer.turn()
        if self._stands(guild, posting):
            await self._edit(guild, posting._replace(edited_at=self._clock()), await self._draw(guild))

    async def _edit(self, guild: int, posting: Posting, view: Rendered) -> None:
        await self._keep(guild, posting)  # First, so that a restart cannot hurry the next edit.
        try:
            await self._message(posting).edit(**view.as_edit())
        except discord.HTTPException as error:
            if error.code == failures.ANOTHER_AUTHORS:  # The database has come from another application.
                await self._post(guild, posting.channel)
            elif error.code not in _GONE:
                raise
            elif self._stands(guild, posting):
                await self._forget(guild)
        else:
            await self._keep(guild, posting._replace(digest=_digest(view)))

    async def _draw(self, guild: int) -> Rendered:
        overview = await results.overview(self._db, guild, self._clock())
        return await render(standing_board_message(overview), audiences.channel_in(self._db, guild).language)

    def _stands(self, guild: int, posting: Posting) -> bool:
        return guild in self._postings and self._postings[guild].message == posting.message

    async def _keep(self, guild: int, posting: Posting) -> None:
        if self._stands(guild, posting):
            self._postings[guild] = posting
            await standing_boards.save(self._db, guild, posting)

    async def _forget(self, guild: int) -> Posting | None:
        posting = self._postings.pop(guild, None)
        await standing_boards.delete(self._db, guild)
        return posting

    async def _delete(self, posting: Posting | None) -> None:
        if posting:
            with failures.reported("delete a message", "It is left."):
                await self._message(posting).delete()

    def _message(self, posting: Posting) -> discord.PartialMessage:
        return self._client.get_partial_messageable(posting.channel).get_partial_message(posting.message)


def _digest(view: Rendered) -> str:
    return digest(str(view.parts))
