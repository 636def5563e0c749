"""The bot's account with Discord: logging in, and what may be amiss in the Developer Portal."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.kit import failures
from bot.engine.refusal import Refused

_BAD_TOKEN_CLOSE_CODE = 4004


class Unreachable(Refused):
    """No fault of the settings, so trying again later may work."""


class WrongToken(Refused):
    def __init__(self) -> None:
        super().__init__(
            "Discord does not accept this DISCORD_TOKEN: press Reset Token on the Developer Portal's Bot page, "
            "and put the new one in .env."
        )


@contextmanager
def explained() -> Iterator[None]:
    """Turn a failure to log in into a sentence for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise WrongToken from None
    except discord.ConnectionClosed as error:
        if error.code == _BAD_TOKEN_CLOSE_CODE:
            raise WrongToken from None
        raise Unreachable(f"Discord closed the connection with code {error.code}: try again in a minute.") from None
    except (*failures.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        why = failures.brief(error)
        raise Unreachable(f"Discord cannot be reached ({why}): check this machine's internet connection.") from None


def hush_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


async def look_up(token: str) -> discord.AppInfo:
    """Ask Discord about the application, without using up one of the day's logins."""
    hush_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with explained():
            await client.login(token)
            return client.application or await client.application_info()


def problems(application: discord.AppInfo) -> Iterator[str]:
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
            "Discord's own Add App link leaves the bot's user out, so a server that uses it gets no league: "
            "on the Developer Portal's Installation page, add `bot` to the scopes under Guild Install."
        )
