"""The champion's role: which roles are fit for it, and moving it to the winners."""

import logging

import discord

from bot.chat.kit import failures
from bot.engine.refusal import Refused
from bot.store import league, servers
from bot.store.database import Database
from bot.store.league import Crown

log = logging.getLogger(__name__)

POWERS = discord.Permissions.elevated() | discord.Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    view_guild_insights=True,
    pin_messages=True,
    bypass_slowmode=True,
)
REFUSED = (
    "Discord refused to move the role. If this server requires two-factor authentication, "
    "the bot's owner needs it too. Choose the role again to retry."
)
_REASON = "Holecard's weekly champion"


def check_choice(role: discord.Role, chooser: discord.Member) -> None:
    """Refuse a role that this admin could not hand out themselves, or that is unfit."""
    if role.is_default() or role.managed:
        raise Refused("Discord does not let that role be given to anyone. Make a new role for the champion.")
    if chooser.id != role.guild.owner_id and role >= chooser.top_role:
        raise Refused("That role is not below your own highest. Choose a lower one.")
    if unfit := _why_unfit(role):
        raise Refused(unfit)


def why_not(guild: discord.Guild, role_id: int) -> str | None:
    """What keeps the bot from giving the role."""
    role = guild.get_role(role_id)
    if role is None:
        return "The champion role no longer exists. Choose another with `/settings champion`."
    return _out_of_reach(guild, role_id) or _why_unfit(role)


async def crown(db: Database, guild: discord.Guild, changes: int) -> None:
    """Bring the role to just the reigning champions. Raises if Discord failed in a way that may pass."""
    role = (await servers.settings(db, guild.id)).champion_role
    champions = {Crown(user, role) for user in await league.reigning(db, guild.id)} if role else set()
    past = await league.crowns(db, guild.id) - champions
    stuck = {one for one in past if _out_of_reach(guild, one.role)}
    unfit = role and why_not(guild, role)  # Checked each time, since a role can gain powers after it is chosen.
    moved = [await uncrown(db, guild, one) for one in past - stuck]
    for champion in () if unfit else champions:
        await league.add_crown(db, guild.id, champion)  # First, so that a crash leaves no role unaccounted for.
        moved.append(await _set_role(guild, champion, wears=True))
    # Waiting for an admin to mend something costs no request, but one that Discord refused is not sent again.
    if not (stuck or (unfit and champions)) or not all(moved):
        await league.crowned(db, guild.id, changes, refused=not all(moved))


async def uncrown(db: Database, guild: discord.Guild, past: Crown) -> bool:
    """False if Discord refused."""
    if taken := await _set_role(guild, past, wears=False):
        await league.remove_crown(db, guild.id, past)
    return taken


def _out_of_reach(guild: discord.Guild, role_id: int) -> str | None:
    if not guild.me.guild_permissions.manage_roles:
        return "The bot cannot give the champion role. Give the bot Manage Roles."
    if (role := guild.get_role(role_id)) and role >= guild.me.top_role:
        return "The bot cannot give the champion role. In Server Settings, drag the bot's role above it."
    return None


async def _set_role(guild: discord.Guild, crown: Crown, *, wears: bool) -> bool:
    """False if Discord refused. A member or a role that is gone is no refusal."""
    try:
        member = await guild.fetch_member(crown.user)
        await (member.add_roles if wears else member.remove_roles)(discord.Object(crown.role), reason=_REASON)
    except discord.NotFound:
        pass
    except discord.HTTPException as error:
        if failures.may_pass(error):
            raise
        log.warning("The champion role of server %d could not be moved: %s", guild.id, error)
        return False
    return True


def _why_unfit(role: discord.Role) -> str | None:
    powers = role.permissions
    for channel in role.guild.channels:
        powers |= channel.overwrites_for(role).pair()[0]
    if held := [name.replace("_", " ").title() for name, has in powers & POWERS if has]:
        return (
            "The champion role must carry no power, in the server or in any channel, "
            f"and this one has {', '.join(held[:4])}. Choose a plain role."
        )
    return None
