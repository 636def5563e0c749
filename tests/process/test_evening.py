"""These tests play whole games with the real bot in its own process."""

import asyncio
import copy
import json
import random
import re
import sqlite3
from contextlib import closing

from tests.process import chaos, crowd
from tests.rig.forking import ForkingWire
from tests.rig.players import cards, deal_until, exported, moves_on, play_a_move, round_number, tap, whose_turn


async def test_three_players_play_twenty_rounds_across_a_kill(wire):
    await wire.start()
    assert wire.gateway.intents == 1
    people = {name: wire.user(name) for name in ("Ann", "Bo", "Cy")}
    channel = wire.channels[0]
    rng = random.Random(1)
    await wire.slash(people["Ann"], channel, "table open", rules="casino", rounds=20, insurance=True, surrender=True)
    for user in people.values():
        await tap(wire, user, channel, "Stake 2")
    await tap(wire, people["Ann"], channel, "Start")
    killed = False
    while "Play again" not in (table := wire.table(channel)).buttons:
        if not killed and round_number(table) >= 10 and whose_turn(table):
            await wire.restart()
            killed = True
        await play_a_move(wire, people, channel, rng)
    rounds = await exported(wire)
    assert killed
    assert [len(round_["players"]) for round_ in rounds] == [3] * 20
    assert wire.rest.posted[channel] == 1
    board = (await wire.slash(people["Bo"], channel, "leaderboard", rules="casino")).message.text
    total = sum(round_["net"][1] for round_ in rounds)
    shown = re.search(r"\*\*Bo\*\* (\S+) · 20 rounds", board)[1]
    assert float(shown.replace("−", "-").replace("½", ".5")) == total


async def test_after_a_kill_in_mid_split_the_old_buttons_play_the_same_cards(wire):
    await wire.start()
    ann = wire.user("Ann")
    channel = wire.channels[0]

    def splittable(table):
        return "Split" in table.buttons and cards(table)[1][0] != "A"

    while True:
        await deal_until(wire, ann, channel, splittable, rules="casino")
        await tap(wire, ann, channel, "Split")
        if "Stand" in wire.table(channel).buttons:
            break
    before = copy.copy(wire.table(channel))
    await wire.restart()
    assert not (await wire.click(ann, before, "Stand")).private
    await wire.until(lambda: wire.table(channel).buttons != before.buttons)
    if "Stand" in wire.table(channel).buttons:
        await tap(wire, ann, channel, "Stand")
    rounds = await exported(wire)
    assert len(rounds) == round_number(before)
    assert rounds[-1]["moves"].startswith("split stand")
    first, up, second, _hole, onto_first, onto_second = rounds[-1]["cards"].split()[:6]
    assert cards(before) == [up, first, onto_first, second, onto_second]


async def test_a_double_tap_draws_one_card(wire):
    await wire.start()
    ann = wire.user("Ann")
    channel = wire.channels[0]
    low = re.compile(r"Ann\*\*\s[4-9] ")
    picture = copy.copy(
        await deal_until(wire, ann, channel, lambda table: "Hit" in table.buttons and low.search(table.text))
    )
    taps = await asyncio.gather(wire.click(ann, picture, "Hit"), wire.click(ann, picture, "Hit"))
    await wire.settle()
    private_answers = [reply.private for reply in taps if reply.private]
    assert len(private_answers) == 1
    assert len(cards(wire.table(channel))) == len(cards(picture)) + 1


async def test_a_double_tap_on_a_stake_deals_one_round(wire):
    await wire.start()
    ann = wire.user("Ann")
    channel = wire.channels[0]
    picture = copy.copy(await deal_until(wire, ann, channel, lambda table: "Stake 1" in table.buttons))
    played = len(await exported(wire))
    await asyncio.gather(wire.click(ann, picture, "Stake 1"), wire.click(ann, picture, "Stake 1"))
    await wire.settle()
    if "Stand" in moves_on(wire.table(channel)):
        await tap(wire, ann, channel, "Stand")
    assert len(await exported(wire)) == played + 1


async def test_on_a_slow_disk_a_click_is_acknowledged_in_time_and_then_played(wire):
    await wire.start()
    ann = wire.user("Ann")
    bo = wire.user("Bo")
    channel = wire.channels[0]
    table = await deal_until(wire, ann, channel, whose_turn)
    with closing(sqlite3.connect(wire.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        standing = asyncio.create_task(wire.click(ann, table, "Stand"))
        await asyncio.sleep(0.3)
        hit = await wire.slash(bo, channel, "hit")
        stand = await standing
        await asyncio.sleep(2.2)
        assert stand.kind == 6
        assert hit.kind == 5
        assert whose_turn(table) == ["Ann"]
    await wire.until(lambda: "Stake 1" in table.buttons and hit.private and wire.messages(channel) == [table])
    assert "No round is being played" in hit.private.text


async def test_seven_taps_at_one_instant_all_count_and_twelve_rounds_post_one_message(wire):
    await wire.start()
    people = {name: wire.user(name) for name in "ABCDEFG"}
    channel = wire.channels[0]
    table = (await wire.slash(people["A"], channel, "table open", rounds=12, pace="together")).message

    async def all_tap(names, label):
        picture = copy.copy(table)
        replies = await asyncio.gather(*(wire.click(people[name], picture, label) for name in names))
        await wire.until(lambda: table.buttons != picture.buttons and not chaos.behind(wire))
        await wire.settle(0.12 if wire.rest.latency else 0.02)
        assert not any(reply.private for reply in replies)

    wire.rest.latency = 0.1
    await all_tap(people, "Stake 2")
    await all_tap("A", "Start")
    while "Play again" not in table.buttons:
        wire.rest.latency = 0.1 if round_number(table) <= 3 else 0
        await (all_tap(whose_turn(table), "Stand") if whose_turn(table) else all_tap(people, "Stake 1"))
    assert [(len(round_["players"]), round_["timeouts"]) for round_ in await exported(wire)] == [(7, [])] * 12
    assert wire.rest.posted[channel] == 1


async def test_four_players_play_pontoon_with_the_bank_changing_hands_across_a_kill(wire):
    await wire.start()
    people = {name: wire.user(name) for name in "ABCD"}
    channel = wire.channels[0]
    rng = random.Random(1)
    await wire.slash(people["A"], channel, "table open", rules="pontoon", dealer="rotate")
    for user in people.values():
        await tap(wire, user, channel, "Play")
    await tap(wire, people["A"], channel, "Start")
    killed = False
    bankers = set()
    while round_number(table := wire.table(channel)) <= 10 or len(bankers) < 2:  # Only a pontoon moves the bank.
        if not killed and round_number(table) >= 5 and whose_turn(table):
            await wire.restart()
            killed = True
        if whose_turn(table):
            bankers.add(re.search(r"^(.),.*? banker", table.alt_text)[1])
        await play_a_move(wire, people, channel, rng)
    rounds = await exported(wire)
    assert killed
    assert len(rounds) >= 10
    assert {len(round_["players"]) for round_ in rounds} == {3}
    assert (await wire.run("verify", typed="\n".join(map(json.dumps, rounds))))[0] == 0


async def test_a_crowd_in_one_channel_all_get_to_play_across_a_kill():
    assert (await crowd.run(size=30, within=1, rig=ForkingWire))["own tables"] >= 23
