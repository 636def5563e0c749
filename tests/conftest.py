import gc
import logging
import shutil
import sqlite3
from contextlib import closing

import pytest
from discord import app_commands
from hypothesis import HealthCheck, settings

from bot.engine.table import dealing
from bot.engine.table.terms import Terms
from bot.store.db import files
from bot.store.db.database import Database
from tests.chat.club import open_club
from tests.rig.forking import ForkingWire
from tests.stacking import stacked_shoes
from tests.store.league.season import Season
from tests.virtual_time import skipping_waits

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector all that has been imported."""
    gc.freeze()


@pytest.fixture(autouse=True)
def no_error_is_logged(caplog):
    """Fail a test that logs an error. A test that expects an error takes it out with `caplog.clear()`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, caplog.text


@pytest.fixture
def stack():
    with stacked_shoes() as stack:
        yield stack


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Return an empty database that is migrated only once, since migrating takes longer than most tests."""
    path = tmp_path_factory.mktemp("empty") / "holecard.db"
    files.prepare(path)
    return path


@pytest.fixture(scope="session", autouse=True)
def commands_translated_once():
    """Translate each command only once, since translating is half of what it takes to start the bot."""
    payloads = {}

    def once(translate):
        async def remembered(command, *arguments):
            if command.qualified_name not in payloads:
                payloads[command.qualified_name] = await translate(command, *arguments)
            return dict(payloads[command.qualified_name])

        return remembered

    with pytest.MonkeyPatch.context() as patch:
        for kind in (app_commands.Command, app_commands.Group):
            patch.setattr(kind, "get_translated_payload", once(kind.get_translated_payload))
        yield


@pytest.fixture
def db_path(tmp_path, empty_database):
    path = shutil.copy(empty_database, tmp_path / "holecard.db")
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE this_file SET league = lower(hex(randomblob(4)))")
    return path


@pytest.fixture
async def db(db_path):
    database = await Database.open(db_path)
    yield database
    await database.close()


@pytest.fixture
def season(db, db_path, stack):
    return Season(db, db_path, stack)


@pytest.fixture
async def club(db, db_path, stack):
    with skipping_waits():
        async with open_club(db, db_path, stack) as opened:
            yield opened


@pytest.fixture
async def wire():
    async with ForkingWire(channels=2) as rig:
        rig.rest.add_the_card_emojis()
        yield rig
        if rig.process:
            assert "Traceback" not in rig.output(), rig.output()
        assert not rig.rest.unknown


@pytest.fixture
def small_stakes(monkeypatch):
    """Have those who name no stake play the smallest, so that a test's results count their wins."""
    monkeypatch.setattr(Terms, "first_stake", property(lambda terms: terms.limits.min_stake))


@pytest.fixture
def ann_deals_first(monkeypatch):
    monkeypatch.setattr(dealing, "_draw_lots", lambda table, at: table.seats[0])
