"""Telling Discord about the slash commands, only when they have changed."""

import json
import logging

from discord.app_commands import CommandTree

from bot.engine.shoe import digest
from bot.store import synced
from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_commands(tree: CommandTree, db: Database) -> None:
    """The digest catches a change of ours, and the names catch one made by another program with the same token."""
    commands, application = tree.get_commands(), tree.client.application_id or 0
    ours = digest(json.dumps([command.to_dict(tree) for command in commands], sort_keys=True))
    if await synced.digest(db, application) == ours:
        registered = await tree.fetch_commands()
        if {command.name for command in registered} == {command.name for command in commands}:
            return
    await tree.sync()
    await synced.remember(db, application, ours)
    log.info("Registered %d slash commands", len(commands))
