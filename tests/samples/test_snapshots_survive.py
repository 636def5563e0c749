"""Nothing that a release stored is dropped on reading. A field with a default would otherwise be renamed in silence."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from bot.store.db import files
from bot.store.db.database import Database
from bot.store.league.settings import change as change_settings
from bot.store.rounds import snapshots

SAMPLES = sorted(Path(__file__).parent.glob("format-*.db"))
RETIRED = {".last_results"}
"""This field may be dropped, since it only repeated the last stored round."""


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.stem)
async def released(request, tmp_path):
    path = shutil.copyfile(request.param, tmp_path / "holecard.db")
    files.prepare(path)
    database = await Database.open(path)
    yield database
    await database.close()


def losses(stored, now, path=""):
    """Yield each path at which `now` lacks or differs from what was stored. An added key is no loss."""
    if isinstance(stored, dict) and isinstance(now, dict):
        for key, value in stored.items():
            yield from losses(value, now[key], f"{path}.{key}") if key in now else [f"{path}.{key}"]
    elif isinstance(stored, list) and isinstance(now, list) and len(stored) == len(now):
        for index, value in enumerate(stored):
            yield from losses(value, now[index], f"{path}[{index}]")
    elif stored != now:
        yield path


@pytest.mark.parametrize(
    ("now", "lost"),
    [
        ({"seats": [{"stake": 2, "nonce": None, "added": 0}], "added": 0}, []),
        ({"seats": [{"stake": 0, "nonce": None}]}, [".seats[0].stake"]),
        ({"seats": [{"stake": 2}]}, [".seats[0].nonce"]),
        ({"seats": []}, [".seats"]),
    ],
)
def test_an_added_key_is_no_loss_but_any_other_difference_is(now, lost):
    assert list(losses({"seats": [{"stake": 2, "nonce": None}]}, now)) == lost


async def test_every_key_and_value_of_a_released_snapshot_survives(released):
    stored = await released.read("SELECT snapshot_version, snapshot FROM tables")
    assert stored
    for format_, snapshot in stored:
        again = msgspec.json.encode(snapshots.decode(format_, snapshot.encode(), None))
        assert set(losses(json.loads(snapshot), json.loads(again))) <= RETIRED


async def test_every_key_and_value_of_released_settings_survives(released):
    stored = await released.read("SELECT guild, settings FROM servers")
    assert stored
    for guild, settings in stored:
        await change_settings(released, guild, 0, lambda same: same)
        ((again,),) = await released.read("SELECT settings FROM servers WHERE guild = ?", (guild,))
        assert list(losses(json.loads(settings), json.loads(again))) == []
