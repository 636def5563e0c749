"""Telling Discord about the slash commands, only when they have changed."""

import json
import logging
from typing import TYPE_CHECKING

from bot.engine.shoe import digest
from bot.store import synced

if TYPE_CHECKING:
    from bot.chat.client import Holecard

log = logging.getLogger(__name__)


async def sync_commands(bot: "Holecard") -> None:
    """The digest catches a change of ours, and the names catch one made by another program with the same token."""
    commands, application = bot.tree.get_commands(), bot.application_id or 0
    ours = digest(json.dumps([command.to_dict(bot.tree) for command in commands], sort_keys=True))
    if await synced.digest(bot.db, application) == ours:
        registered = await bot.tree.fetch_commands()
        if {command.name for command in registered} == {command.name for command in commands}:
            return
    await bot.tree.sync()
    await synced.remember(bot.db, application, ours)
    log.info("Registered %d slash commands", len(commands))
