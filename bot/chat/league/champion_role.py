"""This module decides which roles are fit to be the champion's, and moves that role to each week's winners."""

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
"""The champion's role must have none of these permissions, so that nobody can win their way to power."""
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
    """Say what keeps the bot from giving a role to the champions, or return None if nothing does."""
    role = await roles.find(guild, role_id)
    if role is None:
        return phrase("The champion role no longer exists. Choose another with `/settings champion`.")
    return _why_out_of_reach(guild, role) or _why_unfit(role)


def hidden_channels_warning(guild: discord.Guild) -> Phrase | None:
    """Warn that some channels are hidden from the bot, or return None if it sees them all.

    Discord does not tell the bot what a role may do in a channel that the bot cannot see.
    """
    hidden = [channel for channel in guild.channels if not channel.permissions_for(guild.me).view_channel]
    if hidden:
        return plural(
            "The bot cannot see {count} channel, so it could not check that the role has no powers there.",
            "The bot cannot see {count} channels, so it could not check that the role has no powers there.",
            len(hidden),
        )
    return None


async def move(db: Database, guild: discord.Guild, changes: int, now: float, safekeeping: Safekeeping) -> None:
    """Give the champion's role to the reigning champions, and take it off everyone else whom the bot gave it to.

    `changes` counts the changes that made this move due, which are then noted as dealt with. This raises if Discord
    fails in a way that may pass.
    """
    role = servers.settings(db, guild.id).champion_role
    champions = set()
    if role:
        champions = {RoleHolder(guild.id, user, role) for user in await role_holders.reigning(db, guild.id, now)}
    former = await role_holders.of(db, guild.id) - champions
    stuck = {holder for holder in former if _why_out_of_reach(guild, guild.get_role(holder.role))}
    # The role is checked each time, since it can gain powers after it is chosen.
    obstacle = await why_not(guild, role) if role else None

    refused = False
    for holder in former - stuck:
        if not await take_off(db, guild, holder):
            refused = True
    for holder in former:
        # A forgotten person's id is not kept, even if the role could not be taken off them.
        if not players.has_played(db, guild.id, holder.user):
            await role_holders.remove(db, holder)
    if not obstacle:
        for champion in champions:
            # The holder is stored first, so that a crash leaves no role unaccounted for.
            await role_holders.add(db, champion)
            await safekeeping.save()
            if not await _set_role(db, guild, champion, holds=True):
                refused = True
    await safekeeping.save()

    # A move that waits for an admin stays due, since checking costs no request. A refused request is not sent again.
    waits_for_an_admin = bool(stuck or (obstacle and champions))
    if refused or not waits_for_an_admin:
        await role_holders.note_role_moved(db, guild.id, changes, refused=refused)


async def take_off(db: Database, guild: discord.Guild, holder: RoleHolder) -> bool:
    """Take the role off a holder and drop their record. Return False, and keep the record, if Discord refused."""
    taken = await _set_role(db, guild, holder, holds=False)
    if taken:
        await role_holders.remove(db, holder)
    return taken


def _why_out_of_reach(guild: discord.Guild, role: discord.Role | None) -> Phrase | None:
    """Say why the bot's own permissions or rank keep it from moving a role, or return None if they do not."""
    if not guild.me.guild_permissions.manage_roles:
        return CANNOT_MANAGE
    if role and role >= guild.me.top_role:
        return phrase("The bot cannot give the champion role. In Server Settings, drag the bot's role above it.")
    return None


async def _set_role(db: Database, guild: discord.Guild, holder: RoleHolder, *, holds: bool) -> bool:
    """Give or take a member's role, and return False if Discord refused.

    A member or role that is gone is no refusal.
    """
    try:
        with failures.unless_deleted():
            member = await guild.fetch_member(holder.user)
            change = member.add_roles if holds else member.remove_roles
            reason = audiences.channel_in(db, guild.id).language.say(_REASON)
            await change(discord.Object(holder.role), reason=reason)
    except discord.HTTPException as error:
        if failures.is_temporary(error):
            raise
        failures.report("move the champion's role", error, "`/settings show` tells the admins.", guild.id)
        return False
    return True


def _why_unfit(role: discord.Role) -> Phrase | None:
    """Name the powers that a role has, in the server or in any channel, or return None if it has none."""
    powers = role.permissions
    for channel in role.guild.channels:
        allowed, _denied = channel.overwrites_for(role).pair()
        powers |= allowed
    held = [name for power, name in POWERS.items() if getattr(powers, power)]
    if held:
        return phrase(
            "The champion role must carry no power, in the server or in a channel, "
            "and this one has {powers}. Choose a plain role.",
            powers=listed(held[:4]),
        )
    return None
