"""Telling Discord about the slash commands, only when they have changed."""

import asyncio
import json
import logging
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

import discord
from discord import AppInfo, Locale, app_commands
from discord.app_commands import Command, CommandTree, Group, TranslationContextTypes, Translator, locale_str
from discord.app_commands import TranslationContextLocation as Where

from bot.chat.gateway.application import installs_in_servers
from bot.chat.kit import failures
from bot.engine.shoe import digest
from bot.language import catalogues
from bot.language.phrases import ENGLISH
from bot.store.db.database import Database
from bot.store.servers import synced

log = logging.getLogger(__name__)

EXTENSIONS = [f"cogs.{name}" for name in ("play", "table", "cup", "league", "learning", "records", "personal", "admin")]
EVERY_CONTEXT = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
EVERY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)
_ENTRY_POINT: object = 4
"""The command that an application has while Activities are on. Discord refuses a list that leaves it out."""
_IN_A_SERVER, _ON_AN_ACCOUNT = 0, 1
_AMONG_PEOPLE = 2
"""The context of groups, and of direct messages between people."""


class Descriptions(Translator):
    """Names stay English, so that `/deal` works everywhere."""

    async def translate(self, string: locale_str, locale: Locale, context: TranslationContextTypes) -> str | None:
        spoken = catalogues.language(catalogues.code_for(locale.value))
        if spoken is ENGLISH or context.location in (Where.command_name, Where.group_name, Where.parameter_name):
            return None
        return spoken.say(string.extras["text"]) if string.extras else spoken.catalogue.gettext(string.message)


async def sync_commands(tree: CommandTree, db: Database, ids: dict[str, int]) -> None:
    """Register the commands if they have changed, and put each one's id in `ids` under its whole name.

    The stored digest catches a change of ours without reading the catalogues, which would hold up the first taps.
    Discord's own list catches a change made by another program with the same token.
    """
    client = tree.client
    application = client.application or await client.application_info()
    in_english = _installable([command.to_dict(tree) for command in tree.get_commands()], application)
    current = digest(json.dumps(in_english, sort_keys=True) + catalogues.fingerprint())
    registered: list[Any] = await client.http.get_global_commands(application.id)
    if _differing(in_english, registered) or await synced.digest(db, application.id) != current:
        entry_points = [command for command in registered if command.get("type") == _ENTRY_POINT]
        translated = await _translated(tree, application)
        try:
            registered = await client.http.bulk_upsert_global_commands(application.id, [*translated, *entry_points])
            await synced.remember(db, application.id, current)
        except discord.HTTPException as error:
            _fall_back("register the commands with their translations", error, "They are tried in English.")
            registered = await _register_in_english(client, application, in_english, entry_points)
        log.info("Registered %d slash commands", len(registered) - len(entry_points))
    top = {one["name"]: int(one["id"]) for one in registered}
    leaves = (one.qualified_name for one in tree.walk_commands() if isinstance(one, Command))
    ids.update({name: top[first] for name in leaves if (first := name.partition(" ")[0]) in top})


async def out_of_date(client: discord.Client) -> list[str]:
    """Name the commands that Discord lacks, has in another form, or should not have. This needs no running bot."""
    application = client.application or await client.application_info()
    tree = CommandTree(client, allowed_contexts=EVERY_CONTEXT, allowed_installs=EVERY_INSTALL)
    ours = _installable([command.to_dict(tree) for command in _declared()], application)
    return _differing(ours, await client.http.get_global_commands(application.id))


def _declared() -> list[Command[Any, ..., Any] | Group]:
    """Find the top-level commands in the cogs' classes."""
    classes = [one for name in EXTENSIONS for one in vars(import_module(name)).values() if isinstance(one, type)]
    members = [member for one in classes for member in vars(one).values()]
    return [member for member in members if isinstance(member, Command | Group) and member.parent is None]


async def _translated(tree: CommandTree, application: AppInfo) -> list[Any]:
    await asyncio.to_thread(list, map(catalogues.language, catalogues.NAMES))
    every = [await command.get_translated_payload(tree, Descriptions()) for command in tree.get_commands()]
    return _installable(every, application)


async def _register_in_english(
    client: discord.Client, application: AppInfo, commands: list[Any], entry_points: list[Any]
) -> list[Any]:
    """Register them together, or else one at a time, so that a command that Discord refuses costs no other."""
    try:
        return await client.http.bulk_upsert_global_commands(application.id, [*commands, *entry_points])
    except discord.HTTPException as error:
        _fall_back("register the commands in English", error, "They are tried one at a time.")
    registered = list(entry_points)
    refused: dict[str, discord.HTTPException] = {}
    for command in commands:
        try:
            registered.append(await client.http.upsert_global_command(application.id, command))
        except discord.HTTPException as error:
            refused[f"/{command['name']}"] = error
    if refused:
        which = "any command" if len(refused) == len(commands) else ", ".join(refused)
        _fall_back(f"register {which}", [*refused.values()][-1], "The bot tries again when it next starts.")
    return registered


def _fall_back(asked: str, error: discord.HTTPException, instead: str) -> None:
    """Report a refusal. A failure that may pass is raised, so that the whole job is tried again."""
    if failures.may_pass(error):
        raise error
    failures.report(asked, error, instead)


def _differing(ours: Iterable[Mapping[str, Any]], registered: Iterable[Mapping[str, Any]]) -> list[str]:
    wanted = {command["name"]: _outline(command) for command in ours}
    found = {command["name"]: _outline(command) for command in registered if command.get("type") != _ENTRY_POINT}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def _outline(command: Mapping[str, Any]) -> object:
    """Reduce a command or an option to what Discord gives back unchanged."""
    options = [_outline(option) for option in command.get("options") or ()]
    choices = [choice["value"] for choice in command.get("choices") or ()]
    return command["name"], command.get("description"), options, choices


def _installable(commands: list[dict[str, Any]], application: AppInfo) -> list[Any]:
    """Discord refuses a command that names a kind of install which the host has turned off."""
    allowed = {_IN_A_SERVER: installs_in_servers(application), _ON_AN_ACCOUNT: application.user_integration_config}
    for command in commands:
        kinds = command["integration_types"] = [kind for kind in command["integration_types"] if allowed[kind]]
        command["contexts"] = [one for one in command["contexts"] if one != _AMONG_PEOPLE or _ON_AN_ACCOUNT in kinds]
    return [command for command in commands if command["integration_types"]]
