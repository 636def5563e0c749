"""Telling Discord about the slash commands, only when they have changed."""

import json
import logging
from typing import Any

from discord.app_commands import CommandTree

from bot.engine.shoe import digest
from bot.store import synced
from bot.store.database import Database

log = logging.getLogger(__name__)

_ENTRY_POINT: object = 4
"""The command that an application has while Activities are on. Discord refuses a list that leaves it out."""


async def sync_commands(tree: CommandTree, db: Database) -> None:
    """The digest catches a change of ours, and the names catch one made by another program with the same token."""
    http, application = tree.client.http, tree.client.application_id or 0
    ours: list[Any] = [command.to_dict(tree) for command in tree.get_commands()]
    registered = await http.get_global_commands(application)
    entry_points: list[Any] = [command for command in registered if command.get("type") == _ENTRY_POINT]
    same_names = {one["name"] for one in registered} == {one["name"] for one in (*ours, *entry_points)}
    if not (same_names and await synced.digest(db, application) == _digest(ours)):
        await http.bulk_upsert_global_commands(application, [*ours, *entry_points])
        await synced.remember(db, application, _digest(ours))
        log.info("Registered %d slash commands", len(ours))


def _digest(commands: list[Any]) -> str:
    return digest(json.dumps(commands, sort_keys=True))
