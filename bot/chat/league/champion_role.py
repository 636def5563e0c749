"""The champion's role: which roles are fit for it, and moving it to the winners."""

import discord

from bot.chat import audiences
from bot.chat.kit import failures
from bot.chat.league import roles
from bot.engine.refusal import Refused
from bot.language.phrases import Phrase, listed, phrase, plural, term
from bot.sessions.safekeeping import Safekeeping
from bot.store.db.database import Database
from bot.store.league import role_holders
from bot.store.league.role_holders import RoleHolder
from bot.store.people import players
from bot.store.servers import servers

POWERS = {
    "administrator": term("Discord permission", "Administrator"),
    "kick_members": term("Discord permission", "Kick Members"),
    "ban_members": term("Discord permission", "Ban Members"),
    "moderate_members": term("Discord permission", "Moderate Members"),
    "manage_guild": term("Discord permission", "Manage Server"),
    "manage_channels": term("Discord permission", "Manage Channels"),
    "manage_messages": term("Discord permission", "Manage Messages"),
    "manage_threads": term("Discord permission", "Manage Threads"),
    "manage_roles": term("Discord permission", "Manage Roles"),
    "manage_webhooks": term("Discord permission", "Manage Webhooks"),
    "manage_expressions": term("Discord permission", "Manage Expressions"),
    "manage_nicknames": term("Discord permission", "Manage Nicknames"),
    "manage_events": term("Discord permission", "Manage Events"),
    "mention_everyone": term("Discord permission", "Mention Everyone"),
    "mute_members": term("Discord permission", "Mute Members"),
    "deafen_members": term("Discord permission", "Deafen Members"),
    "move_members": term("Discord permission", "Move Members"),
    "view_audit_log": term("Discord permission", "View Audit Log"),
    "view_guild_insights": term("Discord permission", "View Server Insights"),
    "pin_messages": term("Discord permission", "Pin Messages"),
    "bypass_slowmode": term("Discord permission", "Bypass Slowmode"),
}
REFUSED = phrase(
    "Discord refused to move the role. If this server requires two-factor authentication, "
    "the bot's owner needs it too. Choose the role again to retry."
)
CANNOT_MANAGE = phrase("The bot cannot give the champion role. Give the bot Manage Roles.")
_REASON = phrase("Holecard's weekly champion")


def check_choice(role: discord.Role, chooser: discord.Member) -> None:
    """Refuse a role that this admin could not hand out themselves, or that is unfit."""
    if role.is_default() or role.managed:
        raise Refused(phrase("Discord does not let that role be given to anyone. Make a new role for the champion."))
    if chooser.id != role.guild.owner_id and role >= chooser.top_role:
        raise Refused(phrase("That role is not below your own highest. Choose a lower one."))
    if unfit := _why_unfit(role):
        raise Refused(unfit)


async def why_not(guild: discord.Guild, role_id: int) -> Phrase | None:
    """What keeps the bot from giving the role."""
    role = await roles.find(guild, role_id)
    if role is None:
        return phrase("The champion role no longer exists. Choose another with `/settings champion`.")
    return _out_of_reach(guild, role) or _why_unfit(role)


def unchecked(guild: discord.Guild) -> Phrase | None:
    """Discord does not tell the bot what a role may do in a channel that the bot cannot see."""
    if hidden := [channel for channel in guild.channels if not channel.permissions_for(guild.me).view_channel]:
        return plural(
            "The bot cannot see {count} channel, so it could not check that the role has no powers there.",
            "The bot cannot see {count} channels, so it could not check that the role has no powers there.",
            len(hidden),
        )
    return None


async def move(db: Database, guild: discord.Guild, changes: int, now: float, safekeeping: Safekeeping) -> None:
    """Bring the role to just the reigning champions. Raises if Discord failed in a way that may pass."""
    role = servers.settings(db, guild.id).champion_role
    champions = (
        {RoleHolder(guild.id, user, role) for user in await role_holders.reigning(db, guild.id, now)} if role else set()
    )
    past = await role_holders.of(db, guild.id) - champions
    stuck = {one for one in past if _out_of_reach(guild, guild.get_role(one.role))}
    unfit = role and await why_not(guild, role)  # Each time, since a role can gain powers after it is chosen.
    moved = [await take_off(db, guild, one) for one in past - stuck]
    for one in past:
        if not players.has_played(db, guild.id, one.user):  # A role that is stuck keeps no forgotten id.
            await role_holders.remove(db, one)
    for champion in () if unfit else champions:
        await role_holders.add(db, champion)  # First, so that a crash leaves no role unaccounted for.
        await safekeeping.save()
        moved.append(await _set_role(db, guild, champion, holds=True))
    await safekeeping.save()
    # Waiting for an admin to mend something costs no request, but one that Discord refused is not sent again.
    if not (stuck or (unfit and champions)) or not all(moved):
        await role_holders.note_role_moved(db, guild.id, changes, refused=not all(moved))


async def take_off(db: Database, guild: discord.Guild, past: RoleHolder) -> bool:
    """False if Discord refused."""
    if taken := await _set_role(db, guild, past, holds=False):
        await role_holders.remove(db, past)
    return taken


def _out_of_reach(guild: discord.Guild, role: discord.Role | None) -> Phrase | None:
    if not guild.me.guild_permissions.manage_roles:
        return CANNOT_MANAGE
    if role and role >= guild.me.top_role:
        return phrase("The bot cannot give the champion role. In Server Settings, drag the bot's role above it.")
    return None


async def _set_role(db: Database, guild: discord.Guild, holder: RoleHolder, *, holds: bool) -> bool:
    """False if Discord refused. A member or a role that is gone is no refusal."""
    try:
        with failures.unless_deleted():
            member = await guild.fetch_member(holder.user)
            change = member.add_roles if holds else member.remove_roles
            reason = audiences.channel_in(db, guild.id).language.say(_REASON)
            await change(discord.Object(holder.role), reason=reason)
    except discord.HTTPException as error:
        if failures.may_pass(error):
            raise
        failures.report("move the champion's role", error, "`/settings show` tells the admins.", guild.id)
        return False
    return True


def _why_unfit(role: discord.Role) -> Phrase | None:
    powers = role.permissions
    for channel in role.guild.channels:
        powers |= channel.overwrites_for(role).pair()[0]
    if held := [name for power, name in POWERS.items() if getattr(powers, power)]:
        return phrase(
            "The champion role must carry no power, in the server or in a channel, "
            "and this one has {powers}. Choose a plain role.",
            powers=listed(held[:4]),
        )
    return None
