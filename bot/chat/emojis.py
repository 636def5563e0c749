"""The card emojis of the bot's application."""

import asyncio
import logging

import discord

from bot.chat.kit.faces import EMOJI_NAMES, Faces
from bot.chat.pictures.cards import draw_card

log = logging.getLogger(__name__)


async def upload(client: discord.Client, faces: Faces) -> None:
    """Upload those that Discord lacks, so that an interrupted upload goes on where it stopped."""
    emojis = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    if missing := [card for card, name in EMOJI_NAMES.items() if name not in emojis]:
        log.info("Uploading %d card emojis. Cards are shown as text until that is done", len(missing))
    for card in missing:
        image = await asyncio.to_thread(draw_card, card)
        emojis[EMOJI_NAMES[card]] = str(await client.create_application_emoji(name=EMOJI_NAMES[card], image=image))
    faces.emojis = {card: emojis[name] for card, name in EMOJI_NAMES.items()}
