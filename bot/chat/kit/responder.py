"""This module chooses the request that gets an answer onto the screen, by what the interaction shows already.

An interaction has one first response. That is either an answer or a placeholder which says that the bot is thinking,
and Discord calls the message that it makes the original. Later answers edit the original, or are follow-ups.
"""

from collections.abc import Awaitable
from typing import Any, NamedTuple

import discord

from bot.chat.kit import failures
from bot.chat.kit.first_response import FirstResponse, Shows, placeholder
from bot.chat.kit.layout import note
from bot.chat.kit.rendering import Rendered, render
from bot.chat.kit.sent import with_time_limit
from bot.language.phrases import ENGLISH


class Landed(NamedTuple):
    """This describes the message that an answer became."""

    id: int
    private: bool
    """Discord may make a message private, whatever was asked."""
    follow_up: bool = False


class Responder:
    """A responder makes the requests that answer one interaction. Its caller gives it one answer at a time."""

    def __init__(self, interaction: discord.Interaction, first: FirstResponse) -> None:
        self._interaction = interaction
        self._first = first
        self.follow_ups = 0
        """This counts the follow-ups that have been tried."""

    async def change_the_tapped_message(self, view: Rendered) -> None:
        """Change the message that was tapped: by the first response if that is unused, and otherwise by an edit."""

        def request() -> Awaitable[object]:
            return self._interaction.response.edit_message(**view.as_edit())

        if not self._first.has_landed:
            response = await self._first.send(request, Shows.ANSWER)
            if response:
                return
        await self._edit_the_original(view)

    async def post(self, view: Rendered, *, public: bool, is_the_first_answer: bool) -> Landed:
        """Show a new message: as the first response, in the place of a placeholder, or else as a follow-up.

        `is_the_first_answer` is True if no response had been tried when this answer was begun.
        """
        if not self._first.has_landed:
            landed = await self._post_as_the_first_response(view, public)
            if landed:
                return landed
            if is_the_first_answer and self._first.shows is Shows.ANSWER:
                # An earlier try at this very message landed, and an edit is the way to learn its id.
                return await self._edit_the_original(view)
        if self._first.shows is placeholder(public=public):
            return await self._edit_the_original(view)
        if self._first.shows is placeholder(public=not public):
            return await self._replace_the_placeholder(view, public)
        return await self._follow_up(view, public)

    async def _post_as_the_first_response(self, view: Rendered, public: bool) -> Landed | None:
        """Send a message as the first response. Return None if Discord names no message, as when it had a response."""

        def request() -> Awaitable[discord.InteractionCallbackResponse[Any]]:
            return self._interaction.response.send_message(**view.as_post(), ephemeral=not public)

        response = await self._first.send(request, Shows.ANSWER)
        if response and response.message_id:
            return Landed(response.message_id, response.is_ephemeral())
        return None

    async def _edit_the_original(self, view: Rendered) -> Landed:
        edited = await with_time_limit(self._interaction.edit_original_response(**view.as_edit()), view)
        self._first.shows = Shows.ANSWER
        return Landed(edited.id, edited.flags.ephemeral)

    async def _replace_the_placeholder(self, view: Rendered, public: bool) -> Landed:
        """Send a follow-up, and delete a placeholder that is public when the answer is private, or the reverse.

        The placeholder is filled in first. Otherwise Discord would put the follow-up in its place, and so show the
        answer to the wrong people.
        """
        filler = await render(note("…"), ENGLISH)
        await self._edit_the_original(filler)
        landed = await self._follow_up(view, public)
        with failures.reported("delete a placeholder", "It is left."):
            await with_time_limit(self._interaction.delete_original_response())
        return landed

    async def _follow_up(self, view: Rendered, public: bool) -> Landed:
        self.follow_ups += 1
        request = self._interaction.followup.send(**view.as_post(), ephemeral=not public, wait=True)
        posted = await with_time_limit(request, view)
        return Landed(posted.id, posted.flags.ephemeral, follow_up=True)
