"""Answering a tap with its changed message. This alone reaches into discord.py, whose minor version is pinned.

`interaction.response.edit_message` has Discord send the whole message back, parses it, and leaves a cycle for the
garbage collector. Together they take over a tenth of a busy bot's time.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.kit.rendering import Rendered

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_UPDATE = discord.InteractionResponseType.message_update.value


async def update_message(tap: discord.Interaction, rendered: Rendered) -> bool:
    """True once Discord has taken it. `tap.response` does not learn of that."""
    body, http = interaction_message_response_params(type=_UPDATE, **rendered.as_edit()), tap.client.http
    await async_context.get().request(
        Route("POST", _PATH, webhook_id=tap.id, webhook_token=tap.token),
        tap._session,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
        proxy=http.proxy,
        proxy_auth=http.proxy_auth,
    )
    return True
