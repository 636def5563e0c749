"""These helpers play rounds straight into a database, without Discord."""

import itertools

from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table.terms import Terms
from bot.presets import preset
from bot.sessions.sight import ALWAYS, Sight
from bot.sessions.tables.allowances import Allowances
from bot.sessions.tables.tables import Tables
from bot.store import audit
from bot.store.db import files
from bot.store.location import Location
from bot.store.rounds import records
from bot.store.rounds.snapshots import Snapshots

HERE = Location(guild=1, channel=10)
ANN = c.Actor(101, "Ann", "1")
BO = c.Actor(102, "Bo", "2")
HOME = Terms(preset("home"), ranked=True)
_SECRETS = itertools.count()
"""All tables draw their secrets from one count, so that no two tables have the same id."""


class InView(Sight):
    """This sight has always had everything in view, except the locations for which a test puts a time in `since`."""

    def __init__(self):
        self.since = {}

    def table_in_view_since(self, location):
        return self.since.get(location, ALWAYS)

    def cup_in_view_since(self, here, cup):
        return self.since.get(here, ALWAYS)


def tables_on(db, clock=lambda: 1_800_000_000.0, allowances=None):
    """Return live tables that are stored in this database and have predictable secrets."""
    return Tables(db, Snapshots(db), allowances or Allowances(db), clock, lambda: str(next(_SECRETS)))


async def stand_alone(tables, by=ANN, location=HERE, stake=1, terms=HOME):
    """Play one round at a table, standing if the player is asked for a move."""
    await tables.enter(location, terms, c.Enter(by, stake), insist=True)
    if tables.registry.view(location).asked:
        await tables.request(location, c.Play(by, Move.STAND))


async def plays(club, person, rounds, stake=1):
    """Stand on each of these deals in the club's channel, without Discord, which is quicker."""
    tables = tables_on(club.db, lambda: club.now)
    for cards in rounds:
        club.stack(cards)
        await stand_alone(tables, c.Actor(person.id, person.name), club.location, stake)
    await tables.apply_event(club.location, c.Abandon())
    await tables.clear_away(club.location)
    await tables.stop()


def audited_rounds(path):
    """Return every stored round as it is exported, from a database that must pass its audit."""
    with files.reading(path) as connection:
        assert list(audit.faults(connection)) == []
        return [record.exported() for record in records.every_round(connection)]
