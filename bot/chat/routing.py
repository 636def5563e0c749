"""This module is every interaction's way in. Each is given a reply, and is answered even if its handler fails."""

import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord
import msgspec
from discord import app_commands

from bot.chat import audiences
from bot.chat.gateway.outages import Outages
from bot.chat.gateway.second_copy import SecondCopy, Tapped
from bot.chat.gateway.syncing import EVERY_CONTEXT, EVERY_INSTALL
from bot.chat.kit import failures, jobs
from bot.chat.kit.first_response import Beaten, Witness
from bot.chat.kit.layout import note
from bot.chat.kit.rate_limit import RateLimit
from bot.chat.kit.replies import COSTLY, REPEATS_PRIVATELY, Reply, reply_to
from bot.chat.kit.taps import Tap
from bot.chat.kit.uploads import Uploads
from bot.chat.league import channels
from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.table.buttons import TableTap
from bot.engine.refusal import Refused
from bot.language.phrases import phrase
from bot.sessions.tables.registry import Registry
from bot.store.db.database import Database
from bot.tasks import Tasks

log = logging.getLogger(__name__)
T = TypeVar("T", bound=Tap)

_REMEMBERED = 20_000
"""The ids of this many interactions are remembered, since Discord may deliver an event more than once."""
_REPEAT_SECONDS = 60
"""A command that repeats privately has one public answer in this time, for each person and channel."""
COSTLY_A_MINUTE = 10
_TOO_OFTEN = phrase(
    "`/stats`, `/strategy` and exports are limited to {number} a minute for each person. "
    "Try again shortly. You can still play.",
    number=COSTLY_A_MINUTE,
)
_LEFT_OVER = phrase("That command was left here by an earlier bot, and is being removed. `/deal` plays blackjack.")
_FORBIDDEN = phrase(
    "Discord does not let the bot do that. Check its permissions here, "
    "and whether this server requires two-factor authentication of the bot's owner."
)
_FAULT = phrase(
    "Something went wrong on the bot's side, and its host can see what in the log. `/table show` shows the table."
)


class Router(app_commands.CommandTree):
    """The router takes commands and taps to their handlers, and drops an interaction that is delivered twice."""

    def __init__(
        self,
        client: discord.Client,
        *,
        db: Database,
        registry: Registry,
        outages: Outages,
        uploads: Uploads,
        tasks: Tasks,
        **_: object,
    ) -> None:
        super().__init__(client, allowed_contexts=EVERY_CONTEXT, allowed_installs=EVERY_INSTALL)
        self._registry = registry
        self._db = db
        self._outages = outages
        self._uploads = uploads
        self._tasks = tasks
        self.second_copy = SecondCopy(db)
        self._witness = Witness(outages.answers.landed, outages.answers.failed, self.second_copy.suspect)
        self._public_answers = RateLimit(_REPEAT_SECONDS)
        self._costly_requests = RateLimit(60, COSTLY_A_MINUTE)
        self._kinds_by_first_word: dict[str, type[Tap]] = {}
        self._handlers: dict[type[Tap], Callable[[Reply, Any], Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()

    def on(self, kind: type[T], handler: Callable[[Reply, T], Awaitable[None]]) -> None:
        """Register the handler for a kind of tap."""
        assert self._kinds_by_first_word.keys().isdisjoint(kind.first_words()), f"{kind} has another tap's tag"
        self._kinds_by_first_word |= dict.fromkeys(kind.first_words(), kind)
        self._handlers[kind] = handler

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Begin the reply to a command, and return whether the command should run.

        discord.py calls this before each command's handler.
        """
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        reply = await self._begin(interaction, None)
        if not reply:
            return False
        interaction.extras["reply"] = reply
        if _has_extras(interaction, COSTLY) and not self._costly_requests.take(reply.origin.user):
            await _apologise(reply, Refused(_TOO_OFTEN))
            return False
        if self._outages.is_replaying(reply.origin.guild):
            # If it is too late to answer, the sender was told that the command failed, and may have typed it again.
            await reply.defer()
            return reply.acknowledged
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that was refused, that failed, or that never reached its handler."""
        if "reply" not in interaction.extras:
            return
        reply = reply_to(interaction)
        if isinstance(error, app_commands.CommandInvokeError):
            if reply.origin.may_post:
                self._public_answers.give_back(_repeat_key(interaction))
            await _apologise(reply, error.original)
        elif _data(interaction).get("guild_id"):
            # The command is registered in one server, and all of Holecard's commands are global.
            await _apologise(reply, Refused(_LEFT_OVER))
            clear = partial(self.sync, guild=discord.Object(reply.origin.guild))
            await jobs.attempt(clear, "remove an earlier bot's commands")
        else:
            await _apologise(reply, _why_unread(reply, error))

    async def tap(self, interaction: discord.Interaction) -> None:
        """Take a tap on a button or a menu to its handler, and answer it even if the handler fails."""
        tap = self._read(str(_data(interaction)["custom_id"]))
        reply = await self._begin(interaction, tap)
        if not reply:
            return
        try:
            await self._hand_on(reply, tap)
        except Exception as error:
            await _apologise(reply, error)

    def _read(self, custom_id: str) -> Tap | None:
        """Read a tap from a button's id, or return None if the bot knows no such button."""
        first_word = custom_id.partition(":")[0]
        try:
            return self._kinds_by_first_word[first_word].read(custom_id)
        except (KeyError, msgspec.ValidationError):
            return None

    async def _hand_on(self, reply: Reply, tap: Tap | None) -> None:
        """Call a tap's handler, or refuse a tap that is unknown, or that is costly and made too often."""
        if tap is None:
            raise Refused(phrase("That button no longer does anything. `/help` lists the commands."))
        if tap.COSTLY and not self._costly_requests.take(reply.origin.user):
            raise Refused(_TOO_OFTEN)
        await self._handlers[type(tap)](reply, tap)

    async def _begin(self, interaction: discord.Interaction, tap: Tap | None) -> Reply | None:
        """Work out an interaction's origin and begin its reply.

        Return None if the interaction has been seen before, or another copy of the bot has answered it.
        """
        if interaction.id in self._seen:
            return None
        self._remember(interaction)
        self._tasks.include_current()  # A bot that is stopping then finishes the answer.
        origin = audiences.origin_of(self._db, interaction)
        if tap and tap.AS_A_COMMAND:
            origin = replace(origin, tapped=None, tapped_in_private=False)
        if origin.may_post and _has_extras(interaction, REPEATS_PRIVATELY):
            is_the_first = self._public_answers.take(_repeat_key(interaction))
            origin = replace(origin, repeated=not is_the_first)
        new_reply = partial(Reply, interaction, origin, self._uploads, self._tasks, self._witness)
        return await self.second_copy.begin(new_reply, self._tapped(origin.guild, tap))

    def _tapped(self, guild: int, tap: Tap | None) -> Tapped:
        """Say whether a tap is at a table, and if so whether this copy of the bot knows that table."""
        if not isinstance(tap, TableTap):
            return Tapped.NO_TABLE
        return Tapped.KNOWN_TABLE if self._registry.with_id(guild, tap.table) else Tapped.UNKNOWN_TABLE

    def _remember(self, interaction: discord.Interaction) -> None:
        """Note that an interaction has been seen, and forget the oldest if too many are remembered."""
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)


def _data(interaction: discord.Interaction) -> dict[str, Any]:
    return dict(interaction.data or {})


def _has_extras(interaction: discord.Interaction, extras: dict[str, Any]) -> bool:
    """Tell whether an interaction is a command that was declared with these `extras`."""
    return bool(interaction.command and extras.items() <= interaction.command.extras.items())


def _repeat_key(interaction: discord.Interaction) -> Hashable:
    """Return what makes a command a repeat of another: the same channel, person and command."""
    command = interaction.command.qualified_name if interaction.command else None
    return interaction.channel_id, interaction.user.id, command


def _why_unread(reply: Reply, error: app_commands.AppCommandError) -> Refused:
    """Return the refusal that explains a command which never reached its handler.

    discord.py takes a chosen channel from its own cache, so such an option fails if the bot cannot see the channel.
    """
    if not (isinstance(error, app_commands.TransformerError) and error.type is discord.AppCommandOptionType.channel):
        return Refused(phrase("Discord sent that command in a form that the bot does not know. Type it afresh."))
    try:
        reply.require_the_bot()
    except Refused as refusal:
        return refusal
    return Refused(channels.GONE)


async def _apologise(reply: Reply, error: Exception) -> None:
    """Tell someone privately why their request was refused or has failed, and log any failure."""
    if isinstance(error, Refused):
        message = refusal_message(error, can_type=reply.origin.can_type)
    elif isinstance(error, failures.REQUEST_ERRORS):
        failures.report("answer a command or tap", error, "The bot tries to tell the person so.", reply.origin.guild)
        forbidden = failures.code(error) in (failures.MISSING_PERMISSIONS, failures.TWO_FACTOR_NEEDED)
        message = note(_FORBIDDEN if forbidden else phrase("Discord did not take the answer. Try again."))
    else:
        log.error("An interaction failed", exc_info=error)
        message = note(_FAULT)
    try:
        await reply.answer(message)
    except Beaten:
        pass
    except failures.REQUEST_ERRORS as failure:
        failures.report("explain a refusal", failure, "The person gets no answer.", reply.origin.guild)
