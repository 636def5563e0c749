"""These tests cover a bot whose league is elsewhere, and two bots on one token."""

import asyncio
import os
import shutil
import signal
from contextlib import suppress

import pytest

from bot.store.db import files
from tests.rig.players import cards, exported, tap
from tests.rig.wire import HOLECARD_RUN


@pytest.fixture
async def moved(wire, hand):
    """Stop the bot in mid-hand, give it a new, empty home, and return the path of its old database."""
    await wire.kill(signal.SIGTERM)
    old = wire.database
    wire.database = wire.folder / "new home" / "holecard.db"
    return old


async def test_a_first_start_anywhere_makes_a_database_and_says_so(wire, hand):
    assert "a new one is made" in wire.output()
    assert "dealt before" not in wire.output()


async def test_with_nobody_to_ask_no_league_is_started_afresh_but_on_purpose(wire, moved):
    status, _, errors = await wire.run("run")
    verdict, report, _ = await wire.run("doctor")
    assert status == 2
    assert errors.count("\n") == 1
    assert verdict == 1
    assert not wire.database.exists()
    for words in (errors, report):
        assert "holecard restore" in words
        assert "run --new" in words
    await wire.start([*HOLECARD_RUN, "--new"])
    await wire.kill(signal.SIGTERM)
    status, _, errors = await wire.run("run", "--new")
    assert status == 2
    assert "leave out --new" in errors


async def test_a_panels_console_is_asked_until_it_answers(wire, moved):
    console, keyboard = os.pipe()
    await wire.spawn("run", "--wait", stdin=console)
    for asked, typed in enumerate((b"\n", b"yes\n", b" New \r\n"), 1):
        await wire.until(lambda asked=asked: wire.output().count("type new") == asked)
        assert not wire.database.exists()
        os.write(keyboard, typed)
    await wire.until(lambda: wire.gateway.logins == 2)


async def test_under_autostart_it_waits_and_the_hand_goes_on_once_the_file_has_come(wire, hand, moved):
    ann, table = hand
    bot = await wire.spawn("run", "--wait")
    shown = cards(table)
    await wire.until(lambda: "the bot waits" in wire.output())
    assert wire.gateway.logins == 1
    assert bot.returncode is None
    assert not wire.database.exists()
    wire.database.parent.mkdir()
    shutil.copyfile(moved, wire.database)
    await wire.until(lambda: wire.gateway.logins == 2)
    await wire.settle()
    await tap(wire, ann, wire.channels[0], "Stand")
    assert set(shown) <= set((await exported(wire))[-1]["cards"].split())


UNKNOWN_INTERACTION = 404, 10062, "Unknown interaction"


@pytest.mark.parametrize(("at_once", "refusal"), [(1, None), (6, None), (1, UNKNOWN_INTERACTION)])
async def test_of_two_copies_just_one_stops_and_it_stays_down_until_a_person_starts_it(wire, at_once, refusal):
    wire.rest.second_answer = refusal or wire.rest.second_answer
    homes = [str(wire.folder / name / "holecard.db") for name in ("one", "two")]
    bots = [await wire.spawn("run", "--wait", "--new", HOLECARD_DATABASE=home) for home in homes]
    await wire.until(lambda: wire.output().count("is dealing as") == 2, 40)
    people = [wire.user(f"Player {number}") for number in range(at_once)]
    for _ in range(4):
        await asyncio.gather(*(wire.slash(user, wire.channels[0], "deal", alone=True) for user in people))
        await asyncio.sleep(0.7)
    await wire.until(lambda: any(bot.returncode is not None for bot in bots))
    assert (await wire.slash(people[0], wire.channels[0], "help")).kind == 4
    assert sorted((bot.returncode for bot in bots), key=str) == [0, None]
    assert wire.output().count("Another copy of Holecard") == 1
    stopped = next(home for home, bot in zip(homes, bots, strict=True) if bot.returncode == 0)
    await wire.spawn("run", "--wait", HOLECARD_DATABASE=stopped)
    await wire.until(lambda: "the bot waits" in wire.output())
    status, report, _ = await wire.run("doctor", HOLECARD_DATABASE=stopped)
    assert wire.gateway.logins == 2
    assert status == 1
    assert "Another copy" in report
    await wire.start(HOLECARD_DATABASE=stopped)


@pytest.mark.parametrize("refusal", [UNKNOWN_INTERACTION, (400, 987_654, "Unheard of")])
async def test_a_new_league_gives_way_to_the_old_one_and_a_deal_gets_one_table(wire, hand, refusal):
    wire.rest.second_answer = refusal
    for starts, flag in enumerate(("--new", "--wait"), 2):  # A host starts it, and then turns autostart on.
        new = await wire.spawn("run", flag, HOLECARD_DATABASE=str(wire.folder / "new" / "holecard.db"))
        await wire.until(lambda starts=starts: wire.output().count("is dealing as") == starts, 40)
        if flag == "--new":
            new.terminate()
            await new.wait()
    await wire.slash(wire.user("Bo"), wire.channels[1], "deal")
    await wire.until(lambda: new.returncode == 0)
    assert len(wire.messages(wire.channels[1])) == 1
    assert wire.process.returncode is None


async def test_the_copy_that_does_not_know_the_tapped_table_stops(wire, hand):
    ann, table = hand
    (wire.folder / "other").mkdir()
    other_database = wire.folder / "other" / "holecard.db"
    files.prepare(other_database)
    other = await wire.spawn("run", "--wait", HOLECARD_DATABASE=str(other_database))
    await wire.until(lambda: wire.output().count("is dealing as") == 2, 40)
    for _ in range(3):
        await tap(wire, ann, wire.channels[0], "Stand" if "Stand" in table.buttons else "Stake 1")
        await wire.settle(0.6)
    await wire.until(lambda: other.returncode == 0)
    assert wire.process.returncode is None


@pytest.mark.parametrize("fault", [{"drop": "after"}, {"status": 500, "lands": True}], ids=str)
async def test_the_bots_own_repeated_answers_never_stop_it(wire, hand, fault):
    for _ in range(3):
        wire.faults.add("POST interactions/.*", **fault)
        with suppress(TimeoutError):
            await wire.slash(hand[0], wire.channels[0], "balance")
        await wire.settle(1.2 if "lands" in fault else 0.2)
    assert sum(call.code == 40060 for call in wire.rest.calls) == 3
    assert (await wire.slash(hand[0], wire.channels[0], "help")).message
    assert wire.process.returncode is None
