"""These tests check a cup's title as it is stored, and as the audit derives it."""

import asyncio

import pytest

from bot.engine.cup.tables import HAND_SECONDS
from bot.store import audit
from bot.store.cups import titles
from bot.store.db import files
from bot.store.people import players
from tests.sessions.cups.night import open_night
from tests.store.games import HERE
from tests.virtual_time import in_virtual_time

FIRST_TWO_WIN = "Ts Td 8h 8c 8d 9h Ks Kd 9s 9c 9d Tc"


def faults(db):
    """List what the audit finds wrong with the database."""
    with files.reading(db.path) as connection:
        return list(audit.faults(connection))


async def play_to_the_end(night, stack, stakes):
    """Play a final of five, in which the first two win every hand. Whoever has None as a stake never taps."""
    staking = {person: stake for person, stake in zip(night.people, stakes, strict=True) if stake}
    for _ in range(21):
        stack(FIRST_TWO_WIN)
        await night.play_final_hand(staking)
        if night.tables.registry.view(night.final).asked:
            await asyncio.sleep(HAND_SECONDS + 1)
    await asyncio.sleep(1)


async def holders(night):
    """List the names of each title's holders."""
    return [list(title.champions.values()) for title in await titles.won(night.db, HERE.guild)]


@in_virtual_time
async def test_someone_who_never_taps_cannot_win(db_path, stack):
    async with open_night(db_path) as night:
        await night.start(5)
        await play_to_the_end(night, stack, [None, 1, 1, 1, 1])
        assert await holders(night) == [["P1"]]
        assert faults(night.db) == []
        await night.db.write("UPDATE seats SET missed = 0")
        assert "give another winner" in str(faults(night.db))


@in_virtual_time
async def test_the_title_passes_on_from_someone_who_is_off_the_leaderboard_and_stays_there(db_path, stack):
    async with open_night(db_path) as night:
        await night.start(5)
        await players.remove(night.db, HERE.guild, night.people[0], 0, barred=False)
        await play_to_the_end(night, stack, [3, 2, 1, 1, 1])
        await players.readmit(night.db, HERE.guild, night.people[0].id, 1)
        assert [winner.name for winner in night.cup.winners] == ["P0"]
        assert await holders(night) == [["P1"]]
        assert faults(night.db) == []
        await night.db.write("UPDATE entrants SET titled = won")
        assert "do not give the title" in str(faults(night.db))


@pytest.mark.parametrize(
    ("tampering", "fault"),
    [("UPDATE entrants SET titled = won", "do not give the title"), ("UPDATE cups SET void = 1", "void without")],
)
@in_virtual_time
async def test_a_friend_who_leaves_after_one_hand_gives_a_win_and_no_title(db_path, tampering, fault):
    async with open_night(db_path) as night:
        await night.start(2)
        await night.play_final_hand(dict.fromkeys(night.people, 1))
        await night.cups.leave(HERE, night.cup.id, night.people[1].id)
        await asyncio.sleep(1)
        assert [winner.name for winner in night.cup.winners] == ["P0"]
        assert await holders(night) == []
        assert faults(night.db) == []
        await night.db.write(tampering)
        assert fault in str(faults(night.db))
