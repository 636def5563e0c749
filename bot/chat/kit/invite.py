"""The links that add the bot to a server, and the app to an account."""

import discord

from bot.engine.refusal import Refused
from bot.language.phrases import phrase

PERMISSIONS = discord.Permissions(
    view_channel=True,  # These three: to update a table when no tap is there to answer, to nudge and to announce.
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,  # The felt, charts and exports.
    read_message_history=True,  # To find its own announcement after a crash, and so not repeat it.
    pin_messages=True,  # The standing board.
    manage_roles=True,  # The champion's.
)


class NoBotUser(Refused):
    def __init__(self, link: str) -> None:
        super().__init__(phrase("That needs Holecard's bot to be a member of this server."))
        self.link = link


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS, scopes=("bot", "applications.commands"))


def account_link(application: int) -> str:
    return (
        f"https://discord.com/oauth2/authorize?client_id={application}&scope=applications.commands&integration_type=1"
    )
