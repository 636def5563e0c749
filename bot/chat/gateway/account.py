"""The bot's account with Discord: logging in, and why that may fail."""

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
    except aiohttp.ClientConnectorCertificateError as error:
        raise Unreachable(
            f"Discord's certificate is not accepted ({error.certificate_error}): check this machine's date, "
            "its root certificates, and any antivirus program or proxy that reads its traffic."
        ) from None
    except (aiohttp.ClientProxyConnectionError, aiohttp.ClientHttpProxyError) as error:
        raise Unreachable(f"The proxy fails ({failures.brief(error)}): check HTTPS_PROXY, or unset it.") from None
    except (*failures.REQUEST_ERRORS, discord.GatewayNotFound) as error:
        why = failures.brief(error)
        if not failures.may_pass(error):
            raise Unreachable(f"Discord refuses this computer ({why}): try later, or from another network.") from None
        raise Unreachable(f"Discord cannot be reached ({why}): check this machine's internet connection.") from None


def hush_voice_warnings() -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def way_to_discord(settings: Settings) -> dict[str, Any]:
    """Options for a client. On Linux, truststore would only reload Python's own certificates at each connection."""
    certificates = sys.platform == "linux" or truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return {"proxy": settings.proxy, "connector": aiohttp.TCPConnector(limit=0, ssl=certificates)}


async def read_by_key(settings: Settings) -> discord.AppInfo:
    async with asking(settings) as client:
        return client.application or await client.application_info()


async def has_dealt(settings: Settings) -> bool:
    """Whether a Holecard has run as this application, here or elsewhere."""
    async with asking(settings) as client:
        registered = await client.http.get_global_commands(client.application_id or 0)
        return {"deal", "forgetme"} <= {command["name"] for command in registered}


@asynccontextmanager
async def asking(settings: Settings) -> AsyncIterator[discord.Client]:
    """A client for requests, which uses up none of the day's logins."""
    hush_voice_warnings()
    async with discord.Client(intents=discord.Intents(guilds=True), **way_to_discord(settings)) as client:
        with explained():
            await client.login(settings.token)
            yield client
