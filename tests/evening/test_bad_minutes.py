"""These tests run the real bot and the real discord.py against a Discord that has a bad ten minutes."""

import asyncio
import gc
import random
import time
from contextlib import asynccontextmanager, suppress
from unittest.mock import patch

import pytest

from bot.chat.play.shared_message import SharedMessage
from tests import virtual_time
from tests.benchmarks import cups
from tests.chat.club import HOUR, MINUTE, SIXTEEN
from tests.chat.conversations import elsewhere
from tests.evening.people import Person
from tests.rig.in_process import InProcess
from tests.rig.venues import AMONG_PEOPLE
from tests.virtual_time import in_virtual_time

TWO_SEATS = "Ts Th 9c Ks Kh 8c"


@asynccontextmanager
async def dealing():
    async with InProcess(latency=0.08) as wire:
        await wire.start()
        yield wire


async def two_in_a_group(wire):
    """Deal to Ann, who has the app, and to Bo, for one round."""
    ann, bo = (Person(wire, name, None, random.Random(1)) for name in ("Ann", "Bo"))
    ann.channel = bo.channel = group = wire.elsewhere(AMONG_PEOPLE, ann.id)
    await wire.slash(ann.id, group, "table open", rounds=1)
    for person, label in ((ann, "Stake 1"), (bo, "Stake 1"), (ann, "Start")):
        await wire.click(person.id, wire.table(group), label)
        await wire.settle()
    return ann, bo, group


@in_virtual_time
async def test_words_show_within_two_taps_when_large_requests_hang(stack):
    async with dealing() as wire:
        stack("2s Kh 3d 9c 4h 2h")
        ann = wire.user("Ann")
        table = (await wire.slash(ann, wire.channels[0], "deal", alone=True)).message
        await wire.settle()
        wire.faults.add(".*", times=None, larger_than=6000, hangs=True)
        for _ in range(2):
            with suppress(TimeoutError):
                await wire.click(ann, table, "Hit")
            await asyncio.sleep(2)
        assert not table.alt_text
        assert "<:4h:" in table.text


@in_virtual_time
async def test_everyone_can_finish_when_automod_refuses_every_change_to_a_groups_table(stack):
    async with dealing() as wire:
        stack(TWO_SEATS)
        ann, bo, group = await two_in_a_group(wire)
        wire.rest.automod_blocks = {wire.table(group).id}
        async with asyncio.timeout(5 * MINUTE):
            await asyncio.gather(ann.sit(wire.rounds), bo.sit(wire.rounds))
        assert [round_.manners for round_ in wire.rounds()] == ["cc"]


@in_virtual_time
async def test_a_groups_table_that_outlasts_its_token_pauses_until_the_next_tap(stack):
    async with dealing() as wire:
        stack(TWO_SEATS)
        _, bo, _ = await two_in_a_group(wire)
        wire.faults.add("PATCH .*", times=None, status=503)
        await asyncio.sleep(20 * MINUTE)  # Ann loses her turn, and Bo is never shown his.
        written = wire.database.stat().st_mtime_ns, len(wire.rest.calls)
        await asyncio.sleep(8 * MINUTE)
        assert (wire.database.stat().st_mtime_ns, len(wire.rest.calls)) == written
        wire.faults.clear()
        async with asyncio.timeout(3 * MINUTE):
            await bo.sit(wire.rounds)
        assert [round_.manners for round_ in wire.rounds()] == ["tc"]


async def test_nothing_of_a_groups_table_stays_in_memory_once_it_is_cleared_away(club):
    group = elsewhere(club)
    club.stack(SIXTEEN)
    for command in ("deal", "stand", "table close"):
        await club.slash(club.ann, command, group)
    await club.wait(HOUR)
    (location,) = club.bot.registry.locations_in(-group.id)
    with club.env._bot_scope():
        await club.bot.tables.clear_away(location)
    await club.wait(MINUTE)
    gc.collect()
    assert club.bot.registry.by_key == {}
    assert not [
        thing for thing in gc.get_objects() if isinstance(thing, SharedMessage) and thing.channel.id == group.id
    ]


@pytest.mark.parametrize("fault", [{"hangs": True}, {"status": 429}], ids=["hangs", "429"])
@in_virtual_time
async def test_the_finals_table_comes_before_the_mention_which_is_tried_again(fault):
    async with dealing() as wire:
        channel = wire.channels[0]
        ann = wire.user("Ann")
        bo = wire.user("Bo")
        called = await wire.slash(ann, channel, "cup")
        cup = called.message
        await wire.settle()
        for user in (ann, bo):
            await wire.click(user, cup, "Join")

        def spoil_the_next_posts(message):
            if "Stake 1" in message.buttons:
                wire.faults.add("POST channels/.*", times=1 if "hangs" in fault else 5, **fault)
                wire.rest.on_shown = lambda message: None

        wire.rest.on_shown = spoil_the_next_posts
        await wire.click(ann, called.private, "Start now")
        await asyncio.sleep(30)
        _, table, mention = wire.messages(channel)
        assert wire.faults.injected
        assert "Stake 1" in table.buttons
        assert sorted(mention.pings["users"]) == [ann, bo]


@in_virtual_time
async def test_many_weekly_cups_at_once_stay_under_discords_limit():
    assert await cups.weekly(servers=120) == {"posted by 19:52": 120, "ended by 20:01": 120, "429s": 0}


def test_a_computer_that_wakes_at_twelve_minutes_to_the_cup_still_calls_it_on_time():
    async def evening():
        async with InProcess() as wire:
            await cups.hold_weekly_cups(wire)
            await asyncio.sleep(MINUTE)
            awake = time.time
            with patch("time.time", lambda: awake() + 2 * HOUR + 2 * MINUTE):  # The loop's clock stops in a sleep.
                await asyncio.sleep(MINUTE + 30)
                assert wire.messages(wire.channels[0]) == []
                await asyncio.sleep(40)
                (cup,) = wire.messages(wire.channels[0])
                assert "Join" in cup.buttons

    virtual_time.run(evening(), starting_at=virtual_time.FRIDAY_EVENING - 2 * HOUR)


@in_virtual_time
async def test_an_absentee_loses_their_turn_though_every_edit_is_slow(stack):
    async with dealing() as wire:
        stack(TWO_SEATS)
        channel = wire.channels[0]
        ann = wire.user("Ann")
        bo = wire.user("Bo")
        await wire.slash(ann, channel, "table open")
        for user, label in ((ann, "Stake 1"), (bo, "Stake 1"), (ann, "Start")):
            await wire.click(user, wire.table(channel), label)
            await wire.settle()
        wire.faults.add("PATCH .*", times=None, delay=3.5)
        await asyncio.sleep(4 * MINUTE)
        assert [round_.manners for round_ in wire.rounds()] == ["tt"]


@in_virtual_time
async def test_an_update_that_is_under_way_when_discord_py_gives_up_is_finished_before_its_session_closes(stack):
    async with dealing() as wire:
        stack(SIXTEEN)
        await wire.slash(wire.user("Ann"), wire.channels[0], "deal")
        await wire.settle()
        wire.faults.add("PATCH .*", delay=1)
        await wire.restart()
        await wire.until(lambda: wire.faults.injected)
        await wire.gateway.drop(4011)  # discord.py takes this code for fatal, and closes the client itself.
        await wire.until(lambda: wire.gateway.logins == 3, MINUTE)
        assert "Could not" not in wire.output()
        assert "Traceback" not in wire.output()
