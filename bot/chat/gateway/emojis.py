"""This module gives the bot's application an emoji for each card."""

import asyncio
import logging

import discord

from bot.chat.kit import failures
from bot.chat.kit.card_emojis import EMOJI_NAMES, CardEmojis
from bot.chat.pictures.cards import draw_card
from bot.engine.refusal import Refused

log = logging.getLogger(__name__)


async def upload(client: discord.Client, emojis: CardEmojis) -> None:
    """Record in `emojis` the card emojis that Discord has, and upload the rest.

    So an upload that was interrupted goes on where it stopped.
    """
    uploaded = {emoji.name: str(emoji) for emoji in await client.fetch_application_emojis()}
    emojis.uploaded = {card: uploaded[name] for card, name in EMOJI_NAMES.items() if name in uploaded}
    missing = [card for card in EMOJI_NAMES if card not in emojis.uploaded]
    if missing:
        log.info("Uploading %d card emojis. Until then, the compact look has those cards as text", len(missing))
    for card in missing:
        image = await asyncio.to_thread(draw_card, card)
        try:
            created = await client.create_application_emoji(name=EMOJI_NAMES[card], image=image)
        except discord.HTTPException as error:  # Whatever its status, this may be a quota that comes back.
            failures.report("upload a card emoji", error, "Compact tables have that card as text meanwhile.")
            raise Refused("the rest are tried later") from None
        emojis.uploaded[card] = str(created)
