"""This module makes the links that add the bot to a server, and the app to an account."""

import discord

from bot.engine.refusal import Refused
from bot.language.phrases import phrase

PERMISSIONS = discord.Permissions(
    # These three let the bot nudge, announce, and update a table when there is no tap to answer.
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,  # Pictures of tables, charts and exports are files.
    read_message_history=True,  # After a crash the bot looks for its own announcement, so as not to repeat it.
    pin_messages=True,  # The standing board is pinned.
    manage_roles=True,  # The champion is given a role.
)


class NoBotUser(Refused):
    """This refuses something that needs the bot to be a member of the server, and carries the link that adds it."""

    def __init__(self, link: str) -> None:
        super().__init__(phrase("That needs Holecard's bot to be a member of this server."))
        self.link = link


def invite_link(application: int) -> str:
    """Return the link that adds the bot to a server, with the permissions that it needs."""
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def account_link(application: int) -> str:
    """Return the link that adds the app's commands to a person's own account."""
    return (
        f"https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands&integration_type=1"
    )
