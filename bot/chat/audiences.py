"""Finding out how a channel, or one person, wants to be shown things."""

from discord import Interaction

from bot.chat.kit.audience import Audience
from bot.store import preferences, servers
from bot.store.database import Database


async def channel_in(db: Database, guild: int, *, may_attach: bool = True) -> Audience:
    return Audience((await servers.settings(db, guild)).look, may_attach)


async def of(db: Database, interaction: Interaction) -> tuple[Audience, Audience]:
    """The channel, and the person."""
    guild = interaction.guild_id or 0
    channel = await channel_in(db, guild, may_attach=interaction.app_permissions.attach_files)
    chosen = await preferences.of(db, guild, interaction.user.id)
    return channel, Audience(chosen.look or channel.chosen, channel.may_attach)
