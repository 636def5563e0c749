"""Who may change what. It is checked here too, since a server can open any command to anyone."""

from bot.chat.kit.replies import Reply
from bot.engine.refusal import Refused
from bot.language.phrases import phrase


def may(reply: Reply, permission: str) -> bool:
    return reply.interaction.permissions.administrator or bool(getattr(reply.interaction.permissions, permission))


def admin(reply: Reply) -> Reply:
    if not may(reply, "manage_guild"):
        raise Refused(phrase("Settings need the Manage Server permission. Ask an admin."))
    return reply
