"""A crash between any two of a cup's steps only delays the cup."""

import asyncio

import pytest

from bot.chat.cup.messages.public import cup_message
from bot.engine.table.commands import Abandon
from tests.chat.reading import words
from tests.sessions.cups.night import open_night
from tests.store.games import HERE
from tests.virtual_time import in_virtual_time


async def stop_in_the_first_heat(night):
    """Have two of eight entrants play a hand, and then take no more steps."""
    await night.start(8)
    for person in night.people[:2]:
        await night.play_heat_hands(person, 1)
    await night.cups.stop()


def games(night):
    registry = night.tables.registry
    return [location for location in registry.locations_in(HERE.guild) if registry.has_game(location)]


@pytest.mark.parametrize("lost", ["the heat's end", "the next tables"])
@in_virtual_time
async def test_a_crash_between_two_heats_only_delays_the_second(db_path, lost):
    async with open_night(db_path) as night:
        await stop_in_the_first_heat(night)
        for location in games(night):
            await night.tables.apply_event(location, Abandon())
        if lost == "the next tables":
            await night.db.write("UPDATE cups SET heat = 2")
            await night.db.write("UPDATE entrants SET first_heat = 0")
    async with open_night(db_path) as night:
        await night.load()
        await asyncio.sleep(12)
        assert "Heat 2 of 2" in words(cup_message(night.cup, finished=0))
        assert len(games(night)) == 8


@in_virtual_time
async def test_a_cup_that_ended_just_before_a_crash_is_reported_and_its_games_are_ended(db_path):
    async with open_night(db_path) as night:
        await stop_in_the_first_heat(night)
        await night.db.write("UPDATE cups SET stage = 'cancelled'")
    async with open_night(db_path) as night:
        await night.load()
        assert "called off" in words(cup_message(night.cup, finished=0))
        assert games(night) == []
