"""This module checks who may change the settings.

Discord's own check is not enough, since a server can open any command to anyone.
"""

import discord

from bot.chat.kit.replies import Reply
from bot.engine.refusal import Refused
from bot.language.phrases import phrase


def require_admin(reply: Reply) -> Reply:
    """Return the reply if an admin is asking, or else refuse. In a conversation, everyone is an admin."""
    if not (reply.origin.here.is_conversation or _has_permission(reply, "manage_guild")):
        raise Refused(phrase("Settings need the Manage Server permission. Ask an admin."))
    return reply


def require_server_admin(reply: Reply) -> Reply:
    """Return the reply if an admin is asking in a server, or else refuse."""
    reply.require_a_server()
    return require_admin(reply)


def require_admin_with_the_bot(reply: Reply) -> Reply:
    """Return the reply if an admin is asking in a server that the bot is a member of, or else refuse."""
    require_server_admin(reply)
    reply.require_the_bot()
    return reply


def require_role_chooser(reply: Reply) -> discord.Member:
    """Return the member who is asking if they may manage roles, or else refuse."""
    member = reply.interaction.user
    if not (isinstance(member, discord.Member) and _has_permission(reply, "manage_roles")):
        raise Refused(phrase("Choosing the champion role needs Manage Roles too. Ask someone who has it."))
    return member


def _has_permission(reply: Reply, permission: str) -> bool:
    permissions = reply.interaction.permissions
    return permissions.administrator or bool(getattr(permissions, permission))
