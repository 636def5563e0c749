"""Telling Discord about the slash commands, only when they have changed."""

import asyncio
import json
import logging
from typing import Any

from discord import AppInfo, Locale
from discord.app_commands import Command, CommandTree, TranslationContextTypes, Translator, locale_str
from discord.app_commands import TranslationContextLocation as Where

from bot.chat.gateway.application import installs_in_servers
from bot.engine.shoe import digest
from bot.language.catalogues import NAMES, code_for, language
from bot.language.phrases import ENGLISH
from bot.store.db.database import Database
from bot.store.servers import synced

log = logging.getLogger(__name__)

_ENTRY_POINT: object = 4
"""The command that an application has while Activities are on. Discord refuses a list that leaves it out."""
_IN_A_SERVER, _ON_AN_ACCOUNT = 0, 1
_AMONG_PEOPLE = 2
"""The context of groups, and of direct messages between people."""


class Descriptions(Translator):
    """Names stay English, so that `/deal` works everywhere."""

    async def translate(self, string: locale_str, locale: Locale, context: TranslationContextTypes) -> str | None:
        spoken = language(code_for(locale.value))
        if spoken is ENGLISH or context.location in (Where.command_name, Where.group_name, Where.parameter_name):
            return None
        return spoken.say(string.extras["text"]) if string.extras else spoken.catalogue.gettext(string.message)


async def sync_commands(tree: CommandTree, db: Database, ids: dict[str, int]) -> None:
    """The digest catches a change of ours, and the names catch one made by another program with the same token.

    `ids` is given each command's, by its whole name.
    """
    await asyncio.to_thread(list, map(language, NAMES))  # Reading them all would hold up the first taps.
    http, application = tree.client.http, tree.client.application_id or 0
    every = [await command.get_translated_payload(tree, Descriptions()) for command in tree.get_commands()]
    ours = _installable(every, tree.client.application or await tree.client.application_info())
    registered = await http.get_global_commands(application)
    entry_points: list[Any] = [command for command in registered if command.get("type") == _ENTRY_POINT]
    same_names = {one["name"] for one in registered} == {one["name"] for one in (*ours, *entry_points)}
    current = digest(json.dumps(ours, sort_keys=True))
    if not (same_names and await synced.digest(db, application) == current):
        registered = await http.bulk_upsert_global_commands(application, [*ours, *entry_points])
        await synced.remember(db, application, current)
        log.info("Registered %d slash commands", len(ours))
    top = {one["name"]: int(one["id"]) for one in registered}
    leaves = (one.qualified_name for one in tree.walk_commands() if isinstance(one, Command))
    ids.update({name: top[first] for name in leaves if (first := name.partition(" ")[0]) in top})


def _installable(commands: list[dict[str, Any]], application: AppInfo) -> list[Any]:
    """Discord refuses a command that names a kind of install which the host has turned off."""
    allowed = {_IN_A_SERVER: installs_in_servers(application), _ON_AN_ACCOUNT: application.user_integration_config}
    for command in commands:
        kinds = command["integration_types"] = [kind for kind in command["integration_types"] if allowed[kind]]
        command["contexts"] = [one for one in command["contexts"] if one != _AMONG_PEOPLE or _ON_AN_ACCOUNT in kinds]
    return [command for command in commands if command["integration_types"]]
