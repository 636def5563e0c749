"""Answering a tap with its changed message. This alone reaches into discord.py, whose minor version is pinned.

`interaction.response.edit_message` has Discord send the whole message back, parses it, and leaves a cycle for the
garbage collector. Together they cost more than the game does.
"""

from typing import Any

import discord
import msgspec
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.chat.kit.rendering import NOBODY, Rendered

_PATH = "/interactions/{webhook_id}/{webhook_token}/callback"
_UPDATE = discord.InteractionResponseType.message_update.value
_ALWAYS = {"flags": discord.MessageFlags(components_v2=True).value, "allowed_mentions": NOBODY.to_dict()}


async def update_message(tap: discord.Interaction, rendered: Rendered) -> bool:
    """True once Discord has taken it. `tap.response` does not learn of that."""
    route = Route("POST", _PATH, webhook_id=tap.id, webhook_token=tap.token)
    http = tap.client.http
    await async_context.get().request(
        route, tap._session, proxy=http.proxy, proxy_auth=http.proxy_auth, **_body(rendered)
    )
    return True


def _body(rendered: Rendered) -> dict[str, Any]:
    files = rendered.files()
    attachments = [file.to_dict(number) for number, file in enumerate(files)]
    payload = {"type": _UPDATE, "data": {"components": rendered.parts, "attachments": attachments, **_ALWAYS}}
    if not files:
        return {"payload": payload}
    form: list[dict[str, Any]] = [{"name": "payload_json", "value": msgspec.json.encode(payload).decode()}]
    for number, (filename, content) in enumerate(rendered.contents.items()):
        form.append(
            {
                "name": f"files[{number}]",
                "filename": filename,
                "value": content,
                "content_type": "application/octet-stream",
            }
        )
    return {"multipart": form, "files": files}
