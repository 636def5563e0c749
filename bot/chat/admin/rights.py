"""Who may change what. It is checked here too, since a server can open any command to anyone."""

import discord

from bot.chat.kit.replies import Reply
from bot.engine.refusal import Refused
from bot.language.phrases import phrase


def may(reply: Reply, permission: str) -> bool:
    return reply.interaction.permissions.administrator or bool(getattr(reply.interaction.permissions, permission))


def admin(reply: Reply) -> Reply:
    """In a conversation, everyone is one."""
    if not (reply.origin.here.is_conversation or may(reply, "manage_guild")):
        raise Refused(phrase("Settings need the Manage Server permission. Ask an admin."))
    return reply


def server_admin(reply: Reply) -> Reply:
    reply.require_a_server()
    return admin(reply)


def admin_with_the_bot(reply: Reply) -> Reply:
    server_admin(reply).require_the_bot()
    return reply


def role_chooser(reply: Reply) -> discord.Member:
    if not (isinstance(member := reply.interaction.user, discord.Member) and may(reply, "manage_roles")):
        raise Refused(phrase("Choosing the champion role needs Manage Roles too. Ask someone who has it."))
    return member
