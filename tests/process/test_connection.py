"""Once connected, the bot never gives up."""

import asyncio

import pytest

from bot.chat.client import Holecard
from bot.chat.gateway.connection import TooManyLogins, login_limit
from tests.rig.players import whose_turn


async def plays_on(wire, hand):
    await wire.until(lambda: wire.gateway.logins > 1 and not wire.gateway.mishaps, 30)
    return not (await wire.click(*hand, "Stand")).private and wire.process.returncode is None


async def test_a_refused_reconnection_and_then_a_cut_socket_are_outlived(wire, hand):
    wire.gateway.mishaps.extend(["refuse", "cut"])
    await wire.gateway.drop()
    assert await plays_on(wire, hand)


async def test_a_close_that_discord_py_takes_for_fatal_is_outlived(wire, hand):
    wire.faults.add("GET users/@me", status=503)
    await wire.gateway.drop(4011)
    assert await plays_on(wire, hand)


async def test_sockets_that_are_cut_at_once_are_not_opened_in_a_tight_loop(wire, hand):
    wire.gateway.mishaps.extend(["cut"] * 1000)
    await wire.gateway.drop()
    await wire.until(lambda: "tried again in" in wire.output())
    assert wire.gateway.connections < 30
    wire.gateway.mishaps.clear()
    assert await plays_on(wire, hand)


async def test_a_revoked_token_ends_the_bot_with_the_cure(wire, hand):
    await wire.gateway.drop(4004)
    assert await wire.process.wait() == 2
    assert "Reset Token" in wire.output()


async def test_a_client_that_has_spent_its_logins_does_not_log_in_again(db):
    async with Holecard(db) as bot:
        for _ in range(5):
            await bot.before_identify_hook(0, initial=True)
        with pytest.raises(TooManyLogins):
            await bot.before_identify_hook(0)


async def test_a_day_of_trying_logs_in_less_often_than_discord_allows(monkeypatch):
    logins = login_limit()
    made = 0
    with monkeypatch.context() as clock:
        for now in range(0, 86_400, 5):
            clock.setattr(asyncio.get_running_loop(), "time", lambda now=now: now)
            made += logins.take(None)
    assert 800 < made < 950


async def test_requests_go_on_after_a_global_limit_that_outlasts_a_paints_patience(wire, hand):
    _, table = hand
    table.data["components"] = []
    wire.faults.add("PATCH channels/.*", status=429, everywhere=11)
    await wire.restart()
    assert await wire.until(lambda: whose_turn(table), 30) == ["Ann"]


async def test_commands_sync_while_activities_are_on(wire):
    wire.rest.commands = [{"id": "1", "name": "launch", "type": 4, "description": "", "handler": 2}]
    await wire.start()
    await wire.until(lambda: len(wire.rest.commands) > 1)
    assert {"launch", "deal"} <= {command["name"] for command in wire.rest.commands}


async def test_each_shards_new_login_counts_in_full(db):
    async with Holecard(db) as bot:
        bot.shard_count = 4
        for shard in (0, 1, 2, 3) * 2:
            await bot.before_identify_hook(shard, initial=True)
        with pytest.raises(TooManyLogins):
            await bot.before_identify_hook(0, initial=True)
