import pytest

from tests.sessions.safekeeping.keeper import open_keeper


@pytest.fixture
async def keeper(db_path, stack):
    async with open_keeper(db_path, stack) as opened:
        yield opened
