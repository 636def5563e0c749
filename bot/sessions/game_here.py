"""The game that a question about the rules refers to."""

from bot.engine.table.state import Stage, Terms
from bot.sessions.tables import Tables
from bot.store.db.database import Database
from bot.store.location import Location
from bot.store.servers import servers


async def game_here(db: Database, tables: Tables, location: Location, user: int) -> tuple[Terms, int]:
    """The terms and the decks of the game that someone means, or of the one that they would start."""
    view = tables.view(tables.find(location, user))
    if view and view.stage is not Stage.OVER:
        return view.terms, view.decks
    terms = (await servers.settings(db, location.guild)).terms()
    return terms, terms.rules.decks_for(1)
