"""The card emojis of the bot's application."""

import asyncio
import logging

import discord

from bot.chat.kit import failures
from bot.chat.kit.card_emojis import EMOJI_NAMES, CardEmojis
from bot.chat.pictures.cards import draw_card
from bot.engine.refusal import Refused

log = logging.getLogger(__name__)


async def upload(client: discord.Client, emojis: CardEmojis) -> None:
    """Upload those that Discord lacks, so that an interrupted upload goes on where it stopped."""
    uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    emojis.uploaded = {card: uploaded[name] for card, name in EMOJI_NAMES.items() if name in uploaded}
    if missing := [card for card in EMOJI_NAMES if card not in emojis.uploaded]:
        log.info("Uploading %d card emojis. Until then, the compact look has those cards as text", len(missing))
    for card in missing:
        image = await asyncio.to_thread(draw_card, card)
        try:
            emojis.uploaded[card] = str(await client.create_application_emoji(name=EMOJI_NAMES[card], image=image))
        except discord.HTTPException as error:  # Whatever its status, this may be a quota that comes back.
            failures.report("upload a card emoji", error, "Compact tables have that card as text meanwhile.")
            raise Refused("the rest are tried later") from None
