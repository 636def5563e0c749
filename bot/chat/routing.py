"""Every interaction's way in: dropped if it is a repeat, given a reply, and answered even if it fails."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any

import discord
from discord import app_commands

from bot.chat.kit import failures
from bot.chat.kit.layout import note
from bot.chat.kit.markdown import sentence
from bot.chat.kit.replies import COUNTED, Reply, reply_to
from bot.engine.refusal import Refused

if TYPE_CHECKING:
    from bot.chat.client import Holecard

log = logging.getLogger(__name__)

ClickHandler = Callable[[Reply, list[str]], Awaitable[None]]
_REMEMBERED = 20_000
_FAULT = "Something went wrong on the bot's side, and its host can see what in the log. `/table show` shows the table."


class Router(app_commands.CommandTree["Holecard"]):
    def __init__(self, client: "Holecard", **options: object) -> None:
        super().__init__(
            client,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
        )
        self.clicks: dict[str, ClickHandler] = {}
        """By the first word of a `custom_id`. Each is given the other words, then whatever was chosen in a menu."""
        self._seen: OrderedDict[int, None] = OrderedDict()

    async def interaction_check(self, interaction: discord.Interaction["Holecard"], /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if self._is_repeat(interaction):
            return False
        public = bool(interaction.command and interaction.command.extras.get("public"))
        interaction.extras["reply"] = reply = self._begin(interaction, public=public)
        if self.client.catching_up(interaction.guild_id or 0):
            # If it is too late to answer, its sender was told that it failed, and may have typed it again.
            await reply.defer()
            return reply.acknowledged
        return True

    async def on_error(
        self, interaction: discord.Interaction["Holecard"], error: app_commands.AppCommandError, /
    ) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            await _apologise(reply_to(interaction), error.original)
        elif "reply" in interaction.extras:
            outdated = Refused("Discord sent that command in a form that the bot does not know. Type it afresh.")
            await _apologise(reply_to(interaction), outdated)

    async def click(self, interaction: discord.Interaction["Holecard"]) -> None:
        if self._is_repeat(interaction):
            return
        reply = self._begin(interaction)
        data: dict[str, Any] = dict(interaction.data or {})
        handler, *words = data["custom_id"].split(":")
        try:
            if handler not in self.clicks:
                raise Refused("That button no longer does anything. `/help` lists the commands.")
            await self.clicks[handler](reply, [*words, *data.get("values", ())])
        except Exception as error:
            await _apologise(reply, error)

    def _begin(self, interaction: discord.Interaction["Holecard"], *, public: bool = False) -> Reply:
        self.client.tasks.include_current()  # So that a stopping bot finishes the answer.
        return Reply(interaction, self.client.tasks, public=public)

    def _is_repeat(self, interaction: discord.Interaction["Holecard"]) -> bool:
        """Discord may deliver an event more than once."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


async def _apologise(reply: Reply, error: Exception) -> None:
    if isinstance(error, Refused):
        words = sentence(error)
    elif isinstance(error, failures.REQUEST_ERRORS):
        log.warning("An answer failed: %s", failures.brief(error))
        words = COUNTED if reply.counted else "Discord did not take the answer. Try again."
    else:
        log.error("An interaction failed", exc_info=error)
        words = _FAULT
    try:
        await reply.send(note(words))
    except failures.REQUEST_ERRORS as failure:
        log.warning("A refusal could not be sent: %s", failures.brief(failure))
