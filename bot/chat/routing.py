"""Every interaction's way in: dropped if it is a repeat, given a reply, and answered even if it fails."""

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
_REPEAT_SECONDS = 60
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
        self._db, self._outages, self._uploads, self._tasks = db, outages, uploads, tasks
        self.second_copy = SecondCopy(db)
        self._witness = Witness(outages.answers.landed, outages.answers.failed, self.second_copy.suspect)
        self._posts, self._costly = RateLimit(_REPEAT_SECONDS), RateLimit(60, COSTLY_A_MINUTE)
        self._kinds: dict[str, type[Tap]] = {}
        self._handlers: dict[type[Tap], Callable[[Reply, Any], Awaitable[None]]] = {}
        self._seen: OrderedDict[int, None] = OrderedDict()

    def on(self, kind: type[T], handler: Callable[[Reply, T], Awaitable[None]]) -> None:
        assert self._kinds.keys().isdisjoint(kind.first_words()), f"{kind} has another tap's tag"
        self._kinds |= dict.fromkeys(kind.first_words(), kind)
        self._handlers[kind] = handler

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        if not (reply := await self._begin(interaction, None)):
            return False
        interaction.extras["reply"] = reply
        if _is(interaction, COSTLY) and not self._costly.take(reply.origin.user):
            await _apologise(reply, Refused(_TOO_OFTEN))
            return False
        if self._outages.is_replaying(reply.origin.guild):
            # If it is too late to answer, its sender was told that it failed, and may have typed it again.
            await reply.defer()
            return reply.acknowledged
        return True

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        if isinstance(error, app_commands.CommandInvokeError):
            if reply_to(interaction).origin.may_post:
                self._posts.give_back(_repeat_key(interaction))
            await _apologise(reply_to(interaction), error.original)
        elif "reply" in interaction.extras and dict(interaction.data or {}).get("guild_id"):
            await _apologise(reply_to(interaction), Refused(_LEFT_OVER))
            clear = partial(self.sync, guild=discord.Object(reply_to(interaction).origin.guild))  # Ours are all global.
            await jobs.attempt(clear, "remove an earlier bot's commands")
        elif "reply" in interaction.extras:
            await _apologise(reply_to(interaction), _why_unread(reply_to(interaction), error))

    async def tap(self, interaction: discord.Interaction) -> None:
        tap = self._read(str(dict(interaction.data or {})["custom_id"]))
        if reply := await self._begin(interaction, tap):
            try:
                await self._hand_on(reply, tap)
            except Exception as error:
                await _apologise(reply, error)

    def _read(self, custom_id: str) -> Tap | None:
        try:
            return self._kinds[custom_id.partition(":")[0]].read(custom_id)
        except (KeyError, msgspec.ValidationError):
            return None

    async def _hand_on(self, reply: Reply, tap: Tap | None) -> None:
        if tap is None:
            raise Refused(phrase("That button no longer does anything. `/help` lists the commands."))
        if tap.COSTLY and not self._costly.take(reply.origin.user):
            raise Refused(_TOO_OFTEN)
        await self._handlers[type(tap)](reply, tap)

    async def _begin(self, interaction: discord.Interaction, tap: Tap | None) -> Reply | None:
        if self._is_repeat(interaction):
            return None
        self._tasks.include_current()  # So that a stopping bot finishes the answer.
        origin = audiences.origin_of(self._db, interaction)
        if tap and tap.AS_A_COMMAND:
            origin = replace(origin, tapped=None, tapped_in_private=False)
        if origin.may_post and _is(interaction, REPEATS_PRIVATELY):
            origin = replace(origin, repeated=not self._posts.take(_repeat_key(interaction)))
        begin = partial(Reply, interaction, origin, self._uploads, self._tasks, self._witness)
        return await self.second_copy.begin(begin, self._tapped(origin.guild, tap))

    def _tapped(self, guild: int, tap: Tap | None) -> Tapped:
        if not isinstance(tap, TableTap):
            return Tapped.NO_TABLE
        return Tapped.KNOWN_TABLE if self._registry.with_id(guild, tap.table) else Tapped.UNKNOWN_TABLE

    def _is_repeat(self, interaction: discord.Interaction) -> bool:
        """Discord may deliver an event more than once."""
        if interaction.id in self._seen:
            return True
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        return False


def _is(interaction: discord.Interaction, kind: dict[str, Any]) -> bool:
    return bool(interaction.command and kind.items() <= interaction.command.extras.items())


def _repeat_key(interaction: discord.Interaction) -> Hashable:
    return interaction.channel_id, interaction.user.id, interaction.command and interaction.command.qualified_name


def _why_unread(reply: Reply, error: app_commands.AppCommandError) -> Refused:
    """Explain a command that never reached its handler. discord.py takes a chosen channel from its own cache."""
    if not (isinstance(error, app_commands.TransformerError) and error.type is discord.AppCommandOptionType.channel):
        return Refused(phrase("Discord sent that command in a form that the bot does not know. Type it afresh."))
    try:
        reply.require_the_bot()
    except Refused as refusal:
        return refusal
    return Refused(channels.GONE)


async def _apologise(reply: Reply, error: Exception) -> None:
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
