"""This module finds out where a request comes from, and how a channel or one person wants to be shown things."""

from contextlib import suppress
from dataclasses import replace

from discord import Guild, Interaction, Locale
from msgspec import structs

from bot.chat.kit.audience import Audience
from bot.chat.kit.origin import Origin, Venue, person
from bot.chat.kit.sent import channel_at, has_the_bot
from bot.engine.table.commands import Actor
from bot.language.catalogues import code_for, language
from bot.league.settings import ServerSettings
from bot.store.db.database import Database, Unsaved
from bot.store.league import settings
from bot.store.location import Location
from bot.store.people import preferences
from bot.store.servers import direct_messages, servers


def channel_in(db: Database, guild: int, *, may_attach: bool = True) -> Audience:
    """Return the audience of a public message in a server, from its stored settings alone."""
    server = servers.settings(db, guild)
    return Audience(guild, server.look, may_attach, language(server.language or server.community_language))


def location_of(interaction: Interaction) -> Location:
    """Return the server and channel of an interaction. A conversation's server is its channel's id made negative."""
    channel = interaction.channel_id or 0
    return Location(interaction.guild_id or -channel, channel)


def origin_of(db: Database, interaction: Interaction) -> Origin:
    """Work out who made an interaction, where they made it, and how they and their channel are shown things."""
    here = location_of(interaction)
    venue = _venue(interaction)
    at = interaction.created_at.timestamp()
    tapped = interaction.message
    server = servers.settings(db, here.guild)
    may_attach = interaction.app_permissions.attach_files
    channel = Audience(here.guild, server.look, may_attach, language(_channel_language(interaction, here, server)))

    chosen = preferences.of(db, here.guild, interaction.user.id)
    look = chosen.look or server.look
    locale = chosen.language or interaction.locale.value
    reader = Audience(here.guild, look, may_attach, language(code_for(locale)), locale, interaction.user.id)

    return Origin(
        here=here,
        venue=venue,
        person=_actor(interaction, here, at),
        at=at,
        channel=channel,
        reader=reader,
        welcome=server.welcomes(here.channel, getattr(interaction.channel, "parent_id", None)),
        kept_private=_is_kept_private(interaction, here, venue),
        tapped=tapped.id if tapped else None,
        tapped_in_private=bool(tapped and tapped.flags.ephemeral),
        can_type=not (tapped and venue.has_guests),
    )


async def note_language(db: Database, guild: Guild, now: float) -> None:
    """Store the language that Discord gives for a server that the bot is in."""
    await _keep_language(db, guild.id, _community_language(guild, guild.preferred_locale), now)


async def note_language_at_a_table(db: Database, origin: Origin) -> None:
    """Store the language in use at a table where the bot is no member, and so is not told the language by Discord.

    A conversation keeps the language of whoever first played there. Nothing is stored if a language has been chosen.
    """
    if not (origin.venue.has_bot or servers.settings(db, origin.guild).language):
        with suppress(Unsaved):
            await _keep_language(db, origin.guild, origin.channel.language_code, origin.at)


async def note_whose_conversation(db: Database, interaction: Interaction) -> None:
    """Note whose direct message a conversation is, or that it is a group.

    This is called after an interaction, since that may have stored the first thing about the conversation.
    """
    here = location_of(interaction)
    if here.is_conversation:
        whose = interaction.user.id if _venue(interaction) is Venue.DIRECT else None
        with suppress(Unsaved):
            await direct_messages.note_person(db, here.guild, whose)


async def _keep_language(db: Database, guild: int, spoken: str | None, now: float) -> None:
    """Store the language that a server or conversation is found to speak, if that has changed."""
    if spoken != servers.settings(db, guild).community_language:
        await settings.change(db, guild, now, lambda old: replace(old, community_language=spoken))


def _venue(interaction: Interaction) -> Venue:
    if interaction.guild_id:
        channel = channel_at(interaction.client, location_of(interaction))
        return Venue.SERVER if has_the_bot(channel) else Venue.SERVER_WITHOUT_THE_BOT
    return Venue.DIRECT if interaction.context.dm_channel else Venue.GROUP


def _actor(interaction: Interaction, here: Location, at: float) -> Actor:
    """Describe who made an interaction. In a conversation, which has no roles, everyone counts as a moderator."""
    allowed = interaction.permissions
    moderator = here.is_conversation or allowed.administrator or allowed.manage_messages
    return structs.replace(person(interaction.user), nonce=str(interaction.id), at=at, moderator=moderator)


def _is_kept_private(interaction: Interaction, here: Location, venue: Venue) -> bool:
    """Tell whether Discord will make every answer private.

    Discord does so in a server that has not added the app, unless the person may use external apps there.
    """
    if venue.has_bot or here.is_conversation or interaction.is_guild_integration():
        return False
    allowed = interaction.permissions
    return not (allowed.administrator or allowed.use_external_apps)


def _channel_language(interaction: Interaction, here: Location, server: ServerSettings) -> str | None:
    """Return the code of the language for public answers, or None if nothing says which language that is."""
    if server.language:
        return server.language
    if here.is_conversation:
        return server.community_language or code_for(interaction.locale.value)
    return _community_language(interaction.guild, interaction.guild_locale)


def _community_language(guild: Guild | None, locale: Locale | None) -> str | None:
    """Return the code of a Community server's language, or None, since no other server can set its locale."""
    if guild and locale and "COMMUNITY" in guild.features:
        return code_for(locale.value)
    return None
