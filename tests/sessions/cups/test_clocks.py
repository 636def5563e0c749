"""A cup's clocks never run for someone who cannot be shown the cup, and never wait for someone who is merely away."""

import asyncio

import pytest
from msgspec.structs import replace

from bot.engine.cup.state import CupStage
from tests.sessions.cups.night import open_night
from tests.store.games import HERE
from tests.virtual_time import in_virtual_time, suspend


async def assert_the_first_heat_lasts(night, seconds):
    """Check that the first heat ends so many seconds from now, give or take a second."""
    await asyncio.sleep(seconds - 1)
    assert night.cup.heat == 1
    await asyncio.sleep(2)
    assert night.cup.heat == 2


@in_virtual_time
async def test_absentees_hold_a_heat_up_for_one_silent_minute(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
        await night.play_heat_hands(night.people[0], 7)
        await assert_the_first_heat_lasts(night, 60)


@pytest.mark.parametrize("hidden", ["one entrant's table", "the cup's message"])
@pytest.mark.parametrize("seconds", [20, 600])
@in_virtual_time
async def test_a_heat_waits_for_what_cannot_be_shown_and_then_gives_a_whole_minute(db_path, hidden, seconds):
    async with open_night(db_path) as night:
        await night.start(8)
        await night.hide(HERE if hidden == "the cup's message" else night.heat_of(night.people[3]), seconds)
        await assert_the_first_heat_lasts(night, 60)


@in_virtual_time
async def test_a_heat_does_not_wait_for_the_table_of_someone_who_has_finished(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
        await night.play_heat_hands(night.people[0], 7)
        night.sight.since[night.heat_of(night.people[0])] = None
        await assert_the_first_heat_lasts(night, 60)


@in_virtual_time
async def test_a_heat_starts_afresh_when_the_process_has_been_paused(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
        await asyncio.sleep(10)
        suspend(66)
        await assert_the_first_heat_lasts(night, 60)


@in_virtual_time
async def test_a_finals_hand_starts_afresh_when_the_process_has_been_paused(db_path):
    async with open_night(db_path) as night:
        await night.start(2)
        await asyncio.sleep(10)
        suspend(99)
        await asyncio.sleep(89)
        assert night.tables.registry.view(night.final).rounds == 0
        await asyncio.sleep(2)
        assert night.tables.registry.view(night.final).rounds == 1


@in_virtual_time
async def test_the_entry_does_not_end_while_the_call_cannot_be_seen(db_path):
    async with open_night(db_path) as night:
        await night.call(1)
        await night.hide(HERE, 600)
        await asyncio.sleep(179)
        assert night.cup.stage is CupStage.ENTRY
        await asyncio.sleep(2)
        assert night.cup.stage is CupStage.TOO_FEW


@in_virtual_time
async def test_the_entry_starts_afresh_when_the_bot_has_been_down(db_path):
    async with open_night(db_path) as night:
        await night.call(1)
    await asyncio.sleep(600)
    async with open_night(db_path) as night:
        await night.load()
        await asyncio.sleep(179)
        assert night.cup.stage is CupStage.ENTRY
        await asyncio.sleep(2)
        assert night.cup.stage is CupStage.TOO_FEW


@in_virtual_time
async def test_a_heat_starts_afresh_when_the_bot_has_been_down(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
    await asyncio.sleep(600)
    async with open_night(db_path) as night:
        await night.load()
        await assert_the_first_heat_lasts(night, 60)


@pytest.mark.parametrize("how", ["ends", "is cancelled"])
@in_virtual_time
async def test_a_heat_of_many_makes_a_few_passes_over_its_entrants_and_not_one_for_each_table(db_path, how):
    async with open_night(db_path) as night:
        await night.start(100)
        night.changes = 0
        if how == "is cancelled":
            await night.cups.cancel(HERE, night.cup.id, replace(night.people[0], moderator=True))
        await asyncio.sleep(61)
        assert night.cup.heat == 2 or not night.cup.running
        assert night.changes <= 3


@in_virtual_time
async def test_a_heats_table_that_was_damaged_is_not_opened_again(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
        played, unplayed = night.people[:2]
        await night.play_heat_hands(played, 2)
        for person in (played, unplayed):
            night.tables.registry.drop(night.heat_of(person))
        night.cups.set_aside(night.heat_of(played))
        await asyncio.sleep(1)
        assert not night.tables.registry.has_game(night.heat_of(played))
        assert night.tables.registry.has_game(night.heat_of(unplayed))


@in_virtual_time
async def test_a_finals_table_that_was_damaged_is_not_opened_again_and_the_cup_ends(db_path):
    async with open_night(db_path) as night:
        await night.start(2)
        await night.play_final_hand(dict.fromkeys(night.people, 1))
        night.tables.registry.drop(night.final)
        night.cups.set_aside(night.final)
        await asyncio.sleep(1)
        assert night.tables.registry.view(night.final) is None
        assert night.cup.stage is CupStage.WON


@in_virtual_time
async def test_a_heat_that_all_have_finished_does_not_wait_for_the_cups_message(db_path):
    async with open_night(db_path) as night:
        await night.start(8)
        night.sight.since[HERE] = None
        for person in night.people:
            await night.play_heat_hands(person, 7)
        await assert_the_first_heat_lasts(night, 6)
