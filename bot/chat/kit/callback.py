"""Answering a tap with its changed message. This alone reaches into discord.py, whose minor version is pinned.

`interaction.response.edit_message` has Discord send the whole message back, parses it, and leaves a cycle for the
garbage collector. Together they cost more than the game does.
"""

import discord
from discord.http import Route
from discord.webhook.async_ import async_context, interaction_message_response_params

from bot.chat.kit.rendering import Rendered

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"


async def update_message(interaction: discord.Interaction, view: Rendered) -> Rendered:
    """Returns what the message now shows."""
    body = interaction_message_response_params(
        type=discord.InteractionResponseType.message_update.value, **view.as_edit()
    )
    await async_context.get().request(
        Route("POST", _PATH, webhook_id=interaction.id, webhook_token=interaction.token),
        interaction._session,
        payload=body.payload,
        multipart=body.multipart,
        files=body.files,
        proxy=interaction.client.http.proxy,
        proxy_auth=interaction.client.http.proxy_auth,
    )
    return view
