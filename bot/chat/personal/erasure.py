"""Forgetting a person: their role, and then all the rest."""

from typing import NamedTuple

import discord

from bot.chat.league import champion_role
from bot.sessions.safekeeping import Safekeeping
from bot.store.db.database import Database
from bot.store.league import role_holders
from bot.store.league.periods import Period
from bot.store.people import erasure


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


async def erase_everywhere(
    db: Database, safekeeping: Safekeeping, client: discord.Client, here: int, user: int, asked_at: float
) -> Erased:
    """The week is that of the server in which they asked."""
    others = await erasure.servers_of(db, user) - {here}
    erased = [await erase(db, safekeeping, client, guild, user, asked_at) for guild in (here, *others)]
    await erasure.note_everywhere(db, user, asked_at)
    await safekeeping.save()
    return Erased(erased[0].week_sat_out, any(one.role_stuck for one in erased))
