"""The card emojis of the bot's application."""

import asyncio
import logging

import discord

from bot.chat.kit.faces import Faces
from bot.engine.cards import DECK, FACE_DOWN, Card

log = logging.getLogger(__name__)

NAMES: dict[Card, str] = {FACE_DOWN: "xx", **{card: card for card in DECK}}
"""As short as Discord allows, since every letter counts against a message's length."""


async def upload(client: discord.Client) -> Faces:
    """Upload those that Discord lacks, so that an interrupted upload goes on where it stopped."""
    emojis = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    if missing := [card for card, name in NAMES.items() if name not in emojis]:
        log.info("Uploading %d card emojis. Cards are shown as text until that is done", len(missing))
    for card in missing:
        image = await asyncio.to_thread(_draw, card)
        emojis[NAMES[card]] = str(await client.create_application_emoji(name=NAMES[card], image=image))
    return Faces({card: emojis[name] for card, name in NAMES.items()})


def _draw(card: Card) -> bytes:
    from bot.chat.pictures.cards import draw_card

    return draw_card(card)
