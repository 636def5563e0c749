"""These tests cover what a host does with the files, while the real bot runs and after it has ended in any way."""

import asyncio
import shutil
import signal
import sqlite3
from contextlib import closing

import pytest

from bot.store.db import files
from tests.rig.players import deal_until, exported, live_files_holding, round_number, whose_turn
from tests.rig.rest import GUILD


def rounds_in(path):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as alone:
        return alone.execute("SELECT count(*) FROM rounds").fetchone()[0]


async def play_more(wire, who, channel=None):
    channel = channel or wire.channels[0]
    table = wire.table(channel)
    until = (round_number(table) if table else 0) + 3
    return await deal_until(wire, who, channel, lambda table: round_number(table) >= until and whose_turn(table))


async def confirm(wire, who, command, label, **options):
    await wire.click(who, (await wire.slash(who, wire.channels[0], command, **options)).message, label)
    await wire.settle()


@pytest.mark.parametrize(("ending", "seconds"), [(signal.SIGHUP, 0), (signal.SIGKILL, 4)])
async def test_however_the_bot_ended_the_file_alone_has_every_round(wire, ending, seconds):
    await wire.start()
    table = await play_more(wire, wire.user("Ann"))
    await asyncio.sleep(seconds)
    await wire.kill(ending)
    assert rounds_in(wire.database) == round_number(table) - 1


@pytest.mark.parametrize("how", ["a backup", "the file itself"])
async def test_a_copy_put_back_by_hand_after_a_kill_is_sound_and_its_hand_is_called_off(wire, hand, how):
    ann, table = hand
    copy = wire.folder / "copy.db"
    in_play = round_number(table)
    if how == "a backup":
        await wire.run("backup", copy)
    else:
        await wire.kill(signal.SIGTERM)
        shutil.copyfile(wire.database, copy)
        await wire.start()
    await wire.click(ann, table, "Stand")
    await wire.until(lambda: not files.beside(wire.database, "-wal").stat().st_size)
    with files.reading(wire.database):  # A reader keeps what follows in the log.
        await play_more(wire, ann)
        await wire.kill()
    shutil.copyfile(copy, wire.database)
    assert len(await exported(wire)) == in_play - 1
    await wire.start()
    await wire.until(lambda: "called off" in wire.table(wire.channels[0]).text)


async def test_a_name_forgotten_during_a_long_read_is_gone_when_the_reader_is(wire):
    await wire.start()
    zed = wire.user("Zedekiah")
    await play_more(wire, zed)
    with files.reading(wire.database):
        await confirm(wire, zed, "forgetme", "Here")
        assert live_files_holding(wire, "Zedekiah")
    await wire.until(lambda: not live_files_holding(wire, "Zedekiah"))


@pytest.mark.parametrize("running", [True, False])
async def test_the_host_forgets_someone_in_every_server_for_good(wire, running):
    wire.servers[wire.channels[1]] = GUILD + 1
    await wire.start()
    zed = wire.user("Zedekiah")
    tables = [await play_more(wire, zed, channel) for channel in wire.channels]
    dealt = sum(map(round_number, tables))
    await wire.run("backup", "copy.db")
    if not running:
        await wire.kill()
    assert "forgotten in 2 servers or conversations" in (await wire.run("forget", f"<@{zed}>"))[1]
    await wire.until(lambda: not live_files_holding(wire, "Zedekiah", zed))  # A reader can put a checkpoint off.
    assert [round_["players"] for round_ in await exported(wire)] == [["forgotten"]] * dealt
    if not running:
        await wire.start()
    await wire.until(lambda: not any("Zedekiah" in table.text + table.alt_text for table in tables))
    await wire.kill()
    assert (await wire.run("restore", "copy.db"))[0] == 0
    assert live_files_holding(wire, "Zedekiah", zed) == []
    assert "Is that the right id?" in (await wire.run("forget", "12345"))[1]


async def test_a_synced_folder_brings_erasures_and_breaks_to_a_new_computer(wire):
    synced = wire.folder / "synced"
    zed, bo = map(wire.user, ("Zedekiah", "Bo"))
    await wire.start()
    await play_more(wire, zed)
    await wire.kill()
    await wire.start(HOLECARD_BACKUPS=str(synced))
    (backup,) = await wire.until(lambda: list(synced.glob("*.db")))
    await confirm(wire, zed, "forgetme", "Here")
    await confirm(wire, bo, "break", "Here", days=365)
    await wire.kill()
    wire.database = wire.folder / "new home" / "holecard.db"
    lone = shutil.copy(backup, wire.folder)
    assert "No list was found" in (await wire.run("restore", lone))[1]
    assert "removals still hold" in (await wire.run("restore", backup))[1]
    assert live_files_holding(wire, "Zedekiah", zed) == []
    await wire.start()
    assert "on a break" in (await wire.slash(bo, wire.channels[0], "deal")).private.text


async def test_play_goes_on_while_the_backups_folder_is_out_of_reach(wire):
    unplugged = str(wire.folder / "drive" / "holecard")
    await wire.start(HOLECARD_BACKUPS=unplugged)
    await play_more(wire, wire.user("Ann"))
    await wire.until(lambda: f"daily backup: The backups' folder {unplugged} cannot be used" in wire.output())
    status, report, _ = await wire.run("doctor", HOLECARD_BACKUPS=unplugged)
    assert status == 1
    assert f"FIX  The backups' folder {unplugged}" in report
