"""Finding out how a channel, or one person, wants to be shown things."""

from dataclasses import replace

from discord import Guild, Interaction, Locale

from bot.chat.kit.audience import Audience
from bot.language.catalogues import code_for, language
from bot.store.db.database import Database
from bot.store.league import settings
from bot.store.people import preferences
from bot.store.servers import servers


async def channel_in(db: Database, guild: int, *, may_attach: bool = True) -> Audience:
    server = await servers.settings(db, guild)
    return Audience(server.look, may_attach, language(server.language or server.community_language))


async def of(db: Database, interaction: Interaction) -> tuple[Audience, Audience]:
    """The channel, and the person."""
    guild, may_attach = interaction.guild_id or 0, interaction.app_permissions.attach_files
    server, chosen = await servers.settings(db, guild), await preferences.of(db, guild, interaction.user.id)
    shared = server.language or _community_language(interaction.guild, interaction.guild_locale)
    private = chosen.language or code_for(interaction.locale.value)
    channel = Audience(server.look, may_attach, language(shared))
    person = Audience(
        chosen.look or server.look, may_attach, language(private), chosen.language or interaction.locale.value
    )
    return channel, person


async def note_language(db: Database, guild: Guild, now: float) -> None:
    spoken = _community_language(guild, guild.preferred_locale)
    if spoken != (await servers.settings(db, guild.id)).community_language:
        await settings.change(db, guild.id, now, lambda old: replace(old, community_language=spoken))


def _community_language(guild: Guild | None, locale: Locale | None) -> str | None:
    """Only a Community server can set its locale, so any other's tells nothing."""
    return code_for(locale.value) if guild and locale and "COMMUNITY" in guild.features else None
