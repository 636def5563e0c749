"""This module logs in to the bot's account with Discord, and explains to the host why that may fail."""

import ssl
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import aiohttp
import discord
import truststore

from bot.chat.kit import failures
from bot.config import Settings
from bot.engine.refusal import Refused

_BAD_TOKEN_CLOSE_CODE = 4004


class Unreachable(Refused):
    """This says that Discord cannot be reached. The settings are not at fault, so trying again later may work."""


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
    except aiohttp.ClientConnectorCertificateError as error:
        raise Unreachable(
            f"Discord's certificate is not accepted ({error.certificate_error}): check this machine's date, "
            "its root certificates, and any antivirus program or proxy that reads its traffic."
        ) from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        raise Unreachable(f"The proxy fails ({failures.brief(error)}): check HTTPS_PROXY, or unset it.") from None
    except (*failures.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        why = failures.brief(error)
        if not failures.is_temporary(error):
            raise Unreachable(f"Discord refuses this computer ({why}): try later, or from another network.") from None
        raise Unreachable(f"Discord cannot be reached ({why}): check this machine's internet connection.") from None


def hush_voice_warnings() -> None:
    """Stop discord.py from warning that the libraries for voice, which the bot does not use, are missing."""
    discord.VoiceClient.warn_nacl = False
    discord.VoiceClient.warn_dave = False


def way_to_discord(settings: Settings) -> dict[str, Any]:
    """Return the options that make a client use the host's proxy and the certificates that the system trusts."""
    certificates: ssl.SSLContext | bool
    if sys.platform == "linux":
        certificates = True  # There, truststore would only reload Python's own certificates at each connection.
    else:
        certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return {"proxy": settings.proxy, "connector": aiohttp.TCPConnector(limit=0, ssl=certificates)}


async def read_application(settings: Settings) -> discord.AppInfo:
    """Log in with the token in the settings, and return the application that it belongs to."""
    async with asking(settings) as client:
        return client.application or await client.application_info()


async def has_dealt(settings: Settings) -> bool:
    """Tell whether Holecard has ever run as this application, here or elsewhere, by the commands that it has."""
    async with asking(settings) as client:
        registered = await client.http.get_global_commands(client.application_id or 0)
        return {"deal", "forgetme"} <= {command["name"] for command in registered}


@asynccontextmanager
async def asking(settings: Settings) -> AsyncIterator[discord.Client]:
    """Open a client that only makes requests. It never connects to the gateway, so it uses none of the day's logins."""
    hush_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True), **way_to_discord(settings)) as client:
        with explained():
            await client.login(settings.token)
            yield client
