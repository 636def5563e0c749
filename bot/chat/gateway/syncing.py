"""This module tells Discord about the slash commands, but only when they have changed."""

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

COG_MODULES = [
    f"cogs.{name}" for name in ("play", "table", "cup", "league", "learning", "records", "personal", "admin")
]
EVERY_CONTEXT = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True)
EVERY_INSTALL = app_commands.AppInstallationType(guild=True, user=True)
_ENTRY_POINT: object = 4
"""An application has a command of this type while Activities are on. Discord refuses a list that leaves it out."""
_IN_A_SERVER = 0
_ON_AN_ACCOUNT = 1
_AMONG_PEOPLE = 2
"""This is the context of group messages, and of direct messages between people."""


class Descriptions(Translator):
    """This translates the commands' descriptions and choices. Names stay English, so that `/deal` works everywhere."""

    async def translate(self, string: locale_str, locale: Locale, context: TranslationContextTypes) -> str | None:
        spoken = catalogues.language(catalogues.code_for(locale.value))
        if spoken is ENGLISH or context.location in (Where.command_name, Where.group_name, Where.parameter_name):
            return None
        if string.extras:  # A choice carries the phrase that names it.
            return spoken.say(string.extras["text"])
        return spoken.catalogue.gettext(string.message)


async def sync_commands(tree: CommandTree, db: Database, ids: dict[str, int]) -> None:
    """Register the commands if they have changed, and put each command's id in `ids` under its whole name.

    The stored digest catches a change to our commands without reading the catalogues, which would hold up the first
    taps. Discord's own list catches a change made by another program with the same token.
    """
    client = tree.client
    application = client.application or await client.application_info()
    in_english = _installable([command.to_dict(tree) for command in tree.get_commands()], application)
    our_digest = digest(json.dumps(in_english, sort_keys=True) + catalogues.fingerprint())
    registered: list[Any] = await client.http.get_global_commands(application.id)
    if _differing(in_english, registered) or await synced.digest(db, application.id) != our_digest:
        entry_points = [command for command in registered if command.get("type") == _ENTRY_POINT]
        translated = await _translated(tree, application)
        try:
            registered = await client.http.bulk_upsert_global_commands(application.id, [*translated, *entry_points])
            await synced.remember(db, application.id, our_digest)
        except discord.HTTPException as error:
            _report_or_raise("register the commands with their translations", error, "They are tried in English.")
            registered = await _register_in_english(client, application, in_english, entry_points)
        log.info("Registered %d slash commands", len(registered) - len(entry_points))
    ids.update(_ids_by_whole_name(tree, registered))


async def out_of_date(client: discord.Client) -> list[str]:
    """Name the commands that Discord lacks, has in another form, or should not have. This needs no running bot."""
    application = client.application or await client.application_info()
    tree = CommandTree(client, allowed_contexts=EVERY_CONTEXT, allowed_installs=EVERY_INSTALL)
    ours = _installable([command.to_dict(tree) for command in _declared()], application)
    return _differing(ours, await client.http.get_global_commands(application.id))


def _ids_by_whole_name(tree: CommandTree, registered: Iterable[Mapping[str, Any]]) -> dict[str, int]:
    """Map the whole name of each registered command to its id. A subcommand has the id of its group."""
    top_level_ids = {command["name"]: int(command["id"]) for command in registered}
    ids = {}
    for command in tree.walk_commands():
        top_level_name = command.qualified_name.partition(" ")[0]
        if isinstance(command, Command) and top_level_name in top_level_ids:
            ids[command.qualified_name] = top_level_ids[top_level_name]
    return ids


def _declared() -> list[Command[Any, ..., Any] | Group]:
    """Find the top-level commands in the cogs' classes."""
    members: list[object] = []
    for module in COG_MODULES:
        for value in vars(import_module(module)).values():
            if isinstance(value, type):
                members.extend(vars(value).values())
    return [member for member in members if isinstance(member, Command | Group) and member.parent is None]


async def _translated(tree: CommandTree, application: AppInfo) -> list[Any]:
    """Return the commands as they are to be registered, with their descriptions in every language."""
    await asyncio.to_thread(_load_every_language)
    commands = [await command.get_translated_payload(tree, Descriptions()) for command in tree.get_commands()]
    return _installable(commands, application)


def _load_every_language() -> None:
    """Read each catalogue into its cache, which is too slow to do on the event loop."""
    for code in catalogues.NAMES:
        catalogues.language(code)


async def _register_in_english(
    client: discord.Client, application: AppInfo, commands: list[Any], entry_points: list[Any]
) -> list[Any]:
    """Register the untranslated commands, and return the commands that Discord took.

    They go together, or else one at a time, so that a command that Discord refuses costs no other.
    """
    try:
        return await client.http.bulk_upsert_global_commands(application.id, [*commands, *entry_points])
    except discord.HTTPException as error:
        _report_or_raise("register the commands in English", error, "They are tried one at a time.")
    registered = list(entry_points)
    refused: dict[str, discord.HTTPException] = {}
    for command in commands:
        try:
            registered.append(await client.http.upsert_global_command(application.id, command))
        except discord.HTTPException as error:
            refused[f"/{command['name']}"] = error
    if refused:
        which = "any command" if len(refused) == len(commands) else ", ".join(refused)
        last_refusal = list(refused.values())[-1]
        _report_or_raise(f"register {which}", last_refusal, "The bot tries again when it next starts.")
    return registered


def _report_or_raise(asked: str, error: discord.HTTPException, instead: str) -> None:
    """Report a refusal, or raise a failure that may pass, so that the whole job is tried again."""
    if failures.is_temporary(error):
        raise error
    failures.report(asked, error, instead)


def _differing(ours: Iterable[Mapping[str, Any]], registered: Iterable[Mapping[str, Any]]) -> list[str]:
    """Name the commands that are in only one of the two lists, or that differ between them."""
    wanted = {command["name"]: _outline(command) for command in ours}
    found = {command["name"]: _outline(command) for command in registered if command.get("type") != _ENTRY_POINT}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def _outline(command: Mapping[str, Any]) -> object:
    """Reduce a command or an option to what Discord gives back unchanged."""
    options = [_outline(option) for option in command.get("options") or ()]
    choices = [choice["value"] for choice in command.get("choices") or ()]
    return command["name"], command.get("description"), options, choices


def _installable(commands: list[dict[str, Any]], application: AppInfo) -> list[Any]:
    """Return the commands with only the kinds of install that the host allows, since Discord refuses any other kind.

    A command that is left with no kind of install is left out.
    """
    allowed = {_IN_A_SERVER: installs_in_servers(application), _ON_AN_ACCOUNT: application.user_integration_config}
    installable = []
    for command in commands:
        kinds = [kind for kind in command["integration_types"] if allowed[kind]]
        contexts = command["contexts"]
        if _ON_AN_ACCOUNT not in kinds:
            contexts = [context for context in contexts if context != _AMONG_PEOPLE]
        if kinds:
            installable.append(command | {"integration_types": kinds, "contexts": contexts})
    return installable
