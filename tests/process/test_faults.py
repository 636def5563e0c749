"""These tests make connections and disks fail under the real bot."""

import asyncio
import copy
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.process import chaos
from tests.rig.players import deal_until, exported, round_number, whose_turn
from tests.rig.wire import ADMIN

FAULTS = [{"status": 429}, {"status": 503}, {"drop": "before"}, {"drop": "after"}, {"delay": 0.5}]


async def test_a_tap_whose_answer_fails_is_still_answered_and_shown(wire, hand):
    ann, table = hand
    for fault in FAULTS:
        wire.faults.add("POST interactions/.*", **fault)
        await wire.click(ann, table, "Stand")
        await wire.until(lambda table=table: "Stake 1" in table.buttons)
        table = await deal_until(wire, ann, wire.channels[0], whose_turn)
    assert wire.faults.injected == len(FAULTS)
    assert len(await exported(wire)) == round_number(table) - 1


@pytest.mark.parametrize("fault", FAULTS[:3], ids=str)
async def test_a_message_catches_up_after_failed_paints(wire, hand, fault):
    _, table = hand
    wire.rest.channels[wire.channels[0]][table.id].data["components"] = []
    wire.faults.add("PATCH .*", times=2, **fault)
    await wire.restart()
    await wire.until(lambda: whose_turn(table))
    assert wire.faults.injected == 2
    assert wire.messages(wire.channels[0]) == [table]


async def test_a_restart_repaints_with_the_card_emojis(wire, hand):
    _, table = hand
    await wire.slash(wire.user("Admin", ADMIN), wire.channels[0], "settings table", look="compact")
    table.data["components"] = []
    wire.faults.add("GET .*/emojis", delay=0.3)
    await wire.restart()
    await wire.until(lambda: whose_turn(table))
    assert "<:xx:" in table.text


async def test_a_command_whose_answer_landed_unheard_posts_one_table(wire, hand):
    wire.faults.add("POST interactions/.*", drop="after")
    await wire.slash(hand[0], wire.channels[0], "stand")

    def shows_only_the_finished_table():
        messages = wire.messages(wire.channels[0])
        return len(messages) == 1 and "Stake 1" in messages[0].buttons

    await wire.until(shows_only_the_finished_table)


async def test_a_repeated_event_is_played_and_answered_once(wire):
    await wire.start()
    wire.deliveries = 3
    await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: round_number(table) == 3)
    answers = [call for call in wire.rest.calls if call.path.endswith("callback")]
    assert len(answers) == len(wire.rest.replies)
    assert len(await exported(wire)) <= 3


async def test_a_tap_during_a_reconnection_is_played(wire, hand):
    ann, table = hand
    await wire.gateway.drop()
    await wire.until(lambda: wire.gateway.resumes)
    await wire.click(ann, table, "Stand")
    assert "Stake 1" in table.buttons


async def test_an_old_picture_never_lands_on_a_new_one(wire):
    await wire.start()
    ann = wire.user("Ann")
    bo = wire.user("Bo")
    channel = wire.channels[0]
    table = (await wire.slash(ann, channel, "table open")).message
    await wire.settle()
    wire.faults.add("POST interactions/.*", delay=0.5)
    slow = asyncio.create_task(wire.click(ann, table, "Stake 2"))
    await wire.until(lambda: wire.faults.injected)
    assert (await wire.click(bo, copy.copy(table), "Stake 3")).kind == 6
    await slow
    await wire.settle(0.3)
    assert "Ann, stake 2. Bo, stake 3." in table.alt_text


async def test_a_slow_nudge_does_not_hold_up_the_table_and_is_still_removed(wire):
    await wire.start()
    ann = wire.user("Ann")
    bo = wire.user("Bo")
    channel = wire.channels[0]
    table = (await wire.slash(ann, channel, "table open", rules="pontoon", nudge=True, turn_seconds=10)).message
    for user, label in ((ann, "Play"), (bo, "Play"), (ann, "Start")):
        await wire.click(user, table, label)
        await wire.settle()
    wire.faults.add("POST channels/.*", delay=2)
    await wire.until(lambda: wire.faults.injected)
    for user in (ann, bo):
        assert (await wire.click(user, table, "Stake 1")).kind == 7
        await asyncio.sleep(0.1)
    await wire.until(lambda: wire.rest.posted[channel] >= 2 and wire.messages(channel) == [table])


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
async def test_on_a_full_disk_moves_are_refused_and_play_resumes_when_there_is_room(wire, hand):
    ann, table = hand
    in_play = round_number(table)
    resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, (4096, resource.RLIM_INFINITY))
    assert "disk is full" in (await wire.click(ann, table, "Stand")).private.text
    assert whose_turn(table) == ["Ann"]
    assert len(await exported(wire)) == in_play - 1
    resource.prlimit(wire.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    assert not (await wire.click(ann, table, "Stand")).private
    assert len(await exported(wire)) == in_play


async def test_a_private_answer_stays_private_when_a_deferral_lands_unheard(wire, hand):
    ann, table = hand
    with closing(sqlite3.connect(wire.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        wire.faults.add("POST interactions/.*", drop="after")
        wire.faults.add("POST interactions/.*", drop="before")
        hint = await wire.click(ann, table, "Hint")
        await wire.settle()
    await wire.until(lambda: hint.private)
    assert "the other moves cost you" in hint.private.text
    assert whose_turn(table) == ["Ann"]


async def test_a_slow_deal_at_an_own_table_shows_nothing_in_the_channel(wire):
    await wire.start()
    with closing(sqlite3.connect(wire.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        dealt = await wire.slash(wire.user("Ann"), wire.channels[0], "deal", alone=True)
    await wire.until(lambda: dealt.message.buttons)
    assert dealt.kind == 5
    assert wire.rest.posted[wire.channels[0]] == 0


async def test_a_placeholder_that_could_not_be_filled_swallows_no_private_answer(wire, hand):
    with closing(sqlite3.connect(wire.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        wire.faults.add("PATCH webhooks/.*", times=2, status=403)  # It is tried with its picture and without.
        stand = await wire.slash(hand[0], wire.channels[0], "stand")
    await wire.until(lambda: stand.private)
    await wire.settle()
    (table,) = wire.messages(wire.channels[0])
    assert "Stake 1" in table.buttons


async def test_a_short_chaos_run_loses_nothing():
    tally = await chaos.run(tables=8, kills=4, seed=1)
    for done in ("closed terminals", "restores", "forgotten", "breaks"):
        assert tally[done], done
    assert min(tally["rounds"], tally["own rounds"], tally["faults"]) > 5
