"""The game that a question about the rules refers to."""

from bot.engine.table.state import Stage, Terms
from bot.place import Place
from bot.sessions.tables import Tables
from bot.store import servers
from bot.store.database import Database


async def game_here(db: Database, tables: Tables, place: Place) -> tuple[Terms, int]:
    """The terms and the decks of the game in a place, or of the one that would be started there."""
    view = tables.view(place)
    if view and view.stage is not Stage.OVER:
        return view.terms, view.decks
    terms = (await servers.settings(db, place.guild)).terms()
    return terms, terms.rules.decks_for(1)
