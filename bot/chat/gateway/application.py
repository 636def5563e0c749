"""This module sets up the bot's application in the Developer Portal, and lists what only the host can mend there."""

from base64 import b64encode
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

import discord

from bot.chat.kit import failures
from bot.chat.kit.invite import PERMISSIONS, account_link, invite_link
from bot.chat.pictures.icon import draw_icon

DESCRIPTION = "Blackjack for counters, never money. Type /deal, then tap."
_IN_A_SERVER = "0"


async def set_up(client: discord.Client) -> list[str]:
    """Give the application what it lacks, and return a name for each thing given. The host's own choices are kept."""
    application: Any = await client.http.application_info()
    done = []
    for what, change in _lacking(application):
        try:
            await client.http.edit_application_info(reason=None, payload=change)
        except failures.REQUEST_ERRORS as error:
            failures.report(f"give the application {what}", error, "The host can set it in the Developer Portal.")
        else:
            done.append(what)
    return done


def _lacking(application: dict[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield a name for each thing that the application lacks, with the change that supplies it.

    Each change is for a request of its own, so that Discord's refusal of one change costs no other.
    """
    installs = deepcopy(application.get("integration_types_config") or {})
    server_install = installs.get(_IN_A_SERVER) or {}
    link = server_install.get("oauth2_install_params")
    if link and "bot" not in link["scopes"]:
        link["scopes"] = [*link["scopes"], "bot"]
        link["permissions"] = str(int(link["permissions"]) | PERMISSIONS.value)
        # The change names every kind of install, so that none is lost.
        yield "an install link that adds the bot", {"integration_types_config": installs}
    if not application.get("description"):
        yield "a description", {"description": DESCRIPTION}
    if not application.get("icon"):
        icon = b64encode(draw_icon()).decode()
        yield "an icon", {"icon": f"data:image/png;base64,{icon}"}


def links(application: discord.AppInfo) -> Iterator[str]:
    """Yield a line for the host with the link for each way in which the application can be installed."""
    if installs_in_servers(application):
        yield f"Add it to a server: {invite_link(application.id)}"
    if application.user_integration_config:
        yield f"Add it to your account: {account_link(application.id)}"


def installs_in_servers(application: discord.AppInfo) -> bool:
    """Tell whether an application can be added to a server, as it can if it names no kind of install at all."""
    return bool(application.guild_integration_config or not application.user_integration_config)


def problems(application: discord.AppInfo) -> Iterator[str]:
    """Yield an explanation for the host of each setting of the application that needs mending."""
    if not application.privacy_policy_url:
        yield (
            "The application names no privacy policy, which Discord's terms require: publish docs/privacy.md, "
            "put its address under Privacy Policy URL on the Developer Portal's General Information page, "
            "and restart the bot."
        )
    if application.interactions_endpoint_url:
        yield (
            "An Interactions Endpoint URL is set, so Discord sends every command there and not to this bot: "
            "clear it on the Developer Portal's General Information page."
        )
    if application.bot_require_code_grant:
        yield (
            "Requires OAuth2 Code Grant is on, so the invite link will fail: "
            "turn it off on the Developer Portal's Bot page."
        )
    install = application.guild_integration_config and application.guild_integration_config.oauth2_install_params
    if install and "bot" not in install.scopes:
        yield (
            "Discord's own Add App link leaves the bot's user out, so a server that uses it gets no announcements or "
            "cups. The bot mends that when it starts, if Discord lets it. Otherwise, on the Developer Portal's "
            "Installation page, add `bot` to the scopes under Guild Install."
        )
