"""Finding out where a request comes from, and how a channel or one person wants to be shown things."""

from contextlib import suppress
from dataclasses import replace

from discord import Guild, Interaction, Locale
from msgspec import structs

from bot.chat.kit.audience import Audience
from bot.chat.kit.origin import Origin, Venue, person
from bot.chat.kit.sent import channel_at, has_the_bot
from bot.language.catalogues import code_for, language
from bot.store.db.database import Database, Unsaved
from bot.store.league import settings
from bot.store.location import Location
from bot.store.people import preferences
from bot.store.servers import direct_messages, servers


def channel_in(db: Database, guild: int, *, may_attach: bool = True) -> Audience:
    server = servers.settings(db, guild)
    return Audience(guild, server.look, may_attach, language(server.language or server.community_language))


def location_of(interaction: Interaction) -> Location:
    channel = interaction.channel_id or 0
    return Location(interaction.guild_id or -channel, channel)


def origin_of(db: Database, interaction: Interaction) -> Origin:
    here, venue, tapped = location_of(interaction), _venue(interaction), interaction.message
    server, chosen = servers.settings(db, here.guild), preferences.of(db, here.guild, interaction.user.id)
    if here.is_conversation:
        shared = server.language or server.community_language or code_for(interaction.locale.value)
    else:
        shared = server.language or _community_language(interaction.guild, interaction.guild_locale)
    locale, may_attach = chosen.language or interaction.locale.value, interaction.app_permissions.attach_files
    at, allowed = interaction.created_at.timestamp(), interaction.permissions
    moderator = here.is_conversation or allowed.administrator or allowed.manage_messages
    look = chosen.look or server.look
    external = not (venue.has_bot or here.is_conversation or interaction.is_guild_integration())
    kept_private = external and not (allowed.administrator or allowed.use_external_apps)
    return Origin(
        here,
        venue,
        structs.replace(person(interaction.user), nonce=str(interaction.id), at=at, moderator=moderator),
        at,
        Audience(here.guild, server.look, may_attach, language(shared)),
        Audience(here.guild, look, may_attach, language(code_for(locale)), locale, interaction.user.id),
        welcome=server.welcomes(here.channel, getattr(interaction.channel, "parent_id", None)),
        kept_private=kept_private,
        tapped=tapped.id if tapped else None,
        tapped_in_private=bool(tapped and tapped.flags.ephemeral),
        can_type=not (tapped and venue.has_guests),
    )


async def note_language(db: Database, guild: Guild, now: float) -> None:
    await _keep_language(db, guild.id, _community_language(guild, guild.preferred_locale), now)


async def note_language_at_a_table(db: Database, origin: Origin) -> None:
    """Where Discord does not tell the bot of it. A conversation's is that of whoever first played there."""
    if not (origin.venue.has_bot or servers.settings(db, origin.guild).language):
        with suppress(Unsaved):
            await _keep_language(db, origin.guild, origin.channel.language_code, origin.at)


async def note_whose_conversation(db: Database, interaction: Interaction) -> None:
    """Note whether a conversation is a direct message, once the interaction may have stored something of it."""
    here = location_of(interaction)
    if here.is_conversation:
        whose = interaction.user.id if _venue(interaction) is Venue.DIRECT else None
        with suppress(Unsaved):
            await direct_messages.note_person(db, here.guild, whose)


async def _keep_language(db: Database, guild: int, spoken: str | None, now: float) -> None:
    if spoken != servers.settings(db, guild).community_language:
        await settings.change(db, guild, now, lambda old: replace(old, community_language=spoken))


def _venue(interaction: Interaction) -> Venue:
    if interaction.guild_id:
        channel = channel_at(interaction.client, location_of(interaction))
        return Venue.SERVER if has_the_bot(channel) else Venue.SERVER_WITHOUT_THE_BOT
    return Venue.DIRECT if interaction.context.dm_channel else Venue.GROUP


def _community_language(guild: Guild | None, locale: Locale | None) -> str | None:
    """Only a Community server can set its locale, so any other's tells nothing."""
    return code_for(locale.value) if guild and locale and "COMMUNITY" in guild.features else None
