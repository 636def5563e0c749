"""Finding out where a request comes from, and how a channel or one person wants to be shown things."""

from dataclasses import replace

from discord import Guild, Interaction, Locale
from msgspec import structs

from bot.chat.kit.audience import Audience
from bot.chat.kit.origin import Origin, person
from bot.language.catalogues import code_for, language
from bot.store.db.database import Database
from bot.store.league import settings
from bot.store.location import Location
from bot.store.people import preferences
from bot.store.servers import servers


def channel_in(db: Database, guild: int, *, may_attach: bool = True) -> Audience:
    server = servers.settings(db, guild)
    return Audience(guild, server.look, may_attach, language(server.language or server.community_language))


def origin_of(db: Database, interaction: Interaction) -> Origin:
    here, tapped = Location(interaction.guild_id or 0, interaction.channel_id or 0), interaction.message
    server, chosen = servers.settings(db, here.guild), preferences.of(db, here.guild, interaction.user.id)
    shared = server.language or _community_language(interaction.guild, interaction.guild_locale)
    locale, may_attach = chosen.language or interaction.locale.value, interaction.app_permissions.attach_files
    at, allowed = interaction.created_at.timestamp(), interaction.permissions
    moderator, look = allowed.administrator or allowed.manage_messages, chosen.look or server.look
    return Origin(
        here,
        structs.replace(person(interaction.user), nonce=str(interaction.id), at=at, moderator=moderator),
        at,
        Audience(here.guild, server.look, may_attach, language(shared)),
        Audience(here.guild, look, may_attach, language(code_for(locale)), locale, interaction.user.id),
        may_post=server.welcomes(here.channel, getattr(interaction.channel, "parent_id", None)),
        tapped=tapped.id if tapped else None,
        tapped_in_private=bool(tapped and tapped.flags.ephemeral),
    )


async def note_language(db: Database, guild: Guild, now: float) -> None:
    spoken = _community_language(guild, guild.preferred_locale)
    if spoken != servers.settings(db, guild.id).community_language:
        await settings.change(db, guild.id, now, lambda old: replace(old, community_language=spoken))


def _community_language(guild: Guild | None, locale: Locale | None) -> str | None:
    """Only a Community server can set its locale, so any other's tells nothing."""
    return code_for(locale.value) if guild and locale and "COMMUNITY" in guild.features else None
