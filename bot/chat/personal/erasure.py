"""Forgetting a person in one server: their role, and then all the rest."""

from typing import NamedTuple

import discord

from bot.chat.league import champion_role
from bot.sessions.safekeeping import Safekeeping
from bot.store.db.database import Database
from bot.store.league import role_holders
from bot.store.league.periods import Period


class Erased(NamedTuple):
    week_sat_out: Period
    role_stuck: bool


async def erase(
    db: Database, safekeeping: Safekeeping, client: discord.Client, guild: int, user: int, asked_at: float
) -> Erased:
    held, server = (
        [holder for holder in await role_holders.of(db, guild) if holder.user == user],
        client.get_guild(guild),
    )
    # The role comes first: afterwards nobody would know who has it.
    taken = [server and await champion_role.take_off(db, server, holder) for holder in held]
    for holder in held:
        await role_holders.remove(db, holder)
    return Erased(await safekeeping.forget(guild, user, asked_at), not all(taken))
