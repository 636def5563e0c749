"""These tests cover those who go from a cup: by leaving it, taking a break, being barred or being forgotten."""

import asyncio
import time

import pytest

from bot.chat.cup.messages.entrant import entrant_message
from bot.engine.refusal import Refused
from bot.engine.table.commands import Actor
from bot.sessions import safekeeping
from bot.store.db.hashes import EVERY_SERVER, id_hash
from bot.store.people import exclusions, lasting_lists, players
from bot.store.people.lasting import Kind, Record
from tests.chat.club import DAY, WIN
from tests.chat.cup.evening import all_beat_the_dealer
from tests.chat.reading import words
from tests.sessions.cups.night import open_night
from tests.sessions.cups.stories import (
    ANN,
    BO,
    CY,
    DEE,
    ELI,
    PEOPLE,
    final_says,
    forget,
    podium_says,
    reach_the_final,
    sit_out_the_heats,
    start,
)
from tests.sessions.cups.test_titles import faults
from tests.store.games import HERE
from tests.virtual_time import in_virtual_time


async def leave(night, person):
    await night.cups.leave(HERE, night.cup.id, person.id)


async def take_a_break(night, person):
    await exclusions.begin_break(night.db, HERE.guild, person.id, time.time() + DAY)
    await night.tables.shut_out(HERE.guild, time.time())


async def be_barred(night, person):
    await players.remove(night.db, HERE.guild, person, time.time(), barred=True)
    await night.tables.shut_out(HERE.guild, time.time())


async def answer_to_joining(night, person):
    """Have someone ask to join the cup, and return the refusal or else what they are told of their place."""
    try:
        cup = await night.cups.join(HERE, night.cup.id, person)
    except Refused as refusal:
        return str(refusal)
    return words(entrant_message(cup, person.id))


@pytest.mark.parametrize(
    ("go", "why"),
    [
        (leave, "cannot come back"),
        (take_a_break, "on a break"),
        (be_barred, "An admin has"),
        (forget, "were forgotten"),
    ],
)
@in_virtual_time
async def test_whoever_goes_is_withdrawn_and_the_next_in_line_moves_up(db_path, stack, go, why):
    async with open_night(db_path) as night:
        await start(night)
        for stake, person in zip((3, 3, 2, 2, 1), PEOPLE, strict=False):
            stack(WIN)
            await night.play_heat_hands(person, 1, stake)
        await go(night, ANN)
        assert why in await answer_to_joining(night, ANN)
        await sit_out_the_heats()
        assert "**Eli**" in final_says(night)
        assert "Ann" not in final_says(night)
        await go(night, BO)
        await asyncio.sleep(1)
        for _ in range(7):
            stack(all_beat_the_dealer(3))
            await night.play_final_hand({CY: 1, DEE: 1, ELI: 1})
        await asyncio.sleep(1)
        assert "wins the cup" in podium_says(night)
        assert "**Bo**" not in podium_says(night)
        assert faults(night.db) == []
        if go is forget:
            await night.db.checkpoint()
            assert b"Ann" not in db_path.read_bytes()


@in_virtual_time
async def test_an_entrant_whom_the_host_has_forgotten_cannot_start_again(db_path):
    async with open_night(db_path) as night:
        await start(night)
    lasting_lists.append(db_path, Record(Kind.FORGOTTEN, EVERY_SERVER, id_hash(EVERY_SERVER, BO.id), time.time()))
    async with open_night(db_path) as night:
        await safekeeping.recover(night.db, None, time.time)
        await night.load()
        await asyncio.sleep(1)
        with pytest.raises(Refused, match="cannot join it"):
            await night.cups.join(HERE, night.cup.id, BO)


@in_virtual_time
async def test_a_backer_who_is_forgotten_is_counted_no_more(db_path, stack):
    backer = Actor(200, "Onlooker")
    async with open_night(db_path) as night:
        await reach_the_final(night, stack)
        await night.cups.back(HERE, night.cup.id, backer, 0)
        assert "Backers: Ann 1" in final_says(night)
        await forget(night, backer)
        await asyncio.sleep(1)
        assert "Backers" not in final_says(night)
        assert await night.db.read("SELECT * FROM backers") == []
