"""Options that several commands share, and the terms of a new table."""

from collections.abc import Iterable

from discord import Interaction
from discord.app_commands import Choice

from bot import presets
from bot.chat import periods
from bot.chat.client import Holecard
from bot.engine.rules import Rules
from bot.engine.table.state import Stage, Terms
from bot.store import servers
from bot.store.database import Database
from bot.store.snapshots import Place


def choices(rule_sets: Iterable[Rules]) -> list[Choice[str]]:
    return [Choice(name=rules.title, value=rules.name) for rules in rule_sets]


def all_rules() -> list[Choice[str]]:
    return choices(presets.presets().values())


def rules_with_boards() -> list[Choice[str]]:
    return choices(presets.played_for_counters())


async def suggest_periods(interaction: Interaction[Holecard], typed: str) -> list[Choice[str]]:
    bot = interaction.client
    return await periods.suggest(bot.db, interaction.guild_id or 0, typed, bot.clock())


async def game_here(bot: Holecard, place: Place) -> tuple[Terms, int]:
    """The terms and the decks of the channel's game, or of the one that `/deal` would start."""
    view = bot.tables.view(place.channel)
    if view and view.stage is not Stage.OVER:
        return view.terms, view.decks
    terms = await server_terms(bot.db, place.guild, None)
    return terms, terms.rules.decks_for(1)


async def server_terms(db: Database, guild: int, rules_name: str | None) -> Terms:
    """The terms that this server gives a table unless its opener says otherwise."""
    settings = await servers.settings(db, guild)
    rules = presets.preset(rules_name or settings.rules)
    return Terms(rules, settings.limits, ranked=settings.ranks(rules))
