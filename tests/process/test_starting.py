"""These tests start and stop the bot, as its host does."""

import asyncio
import os
import pty
import select
import signal
import sqlite3
from contextlib import closing

import pytest

from tests.rig.players import deal_until, exported, round_number, whose_turn
from tests.rig.rest import APP, TOKEN


async def refusal(wire, *command, **environment):
    status, _, errors = await wire.run(*command or ["run"], **environment)
    assert (status, errors.count("\n")) == (2, 1), errors
    return errors


@pytest.mark.parametrize(
    ("environment", "why"),
    [
        ({"DISCORD_TOKEN": ""}, "`holecard play`"),
        ({"DISCORD_TOKEN": "wrong"}, "Reset Token"),
        ({"DISCORD_TOKEN": "Bot abc"}, "copy only the token"),
        ({"HOLECARD_LOG_LEVEL": "loud"}, "choose DEBUG"),
        ({"HOLECARD_DATABASE": "/dev/null/holecard.db"}, "cannot be written"),
    ],
)
async def test_a_bad_setting_ends_with_one_sentence(wire, environment, why):
    assert why in await refusal(wire, **environment)


async def test_a_folder_is_no_database(wire):
    (wire.folder / "data").mkdir()
    assert "set HOLECARD_DATABASE to a file" in await refusal(wire, HOLECARD_DATABASE="data")


async def test_a_first_run_asks_for_the_token_without_echo_and_saves_it_privately(wire):
    (wire.folder / ".env").write_text(
        "# Mine\r\nHOLECARD_LOG_LEVEL=warning\r\nDISCORD_TOKEN=\r\n", "utf-8-sig", newline=""
    )
    keyboard, terminal = pty.openpty()
    starting = asyncio.create_task(wire.start(stdin=terminal, DISCORD_TOKEN=""))
    await asyncio.sleep(0)
    for prompts, token in enumerate(("wrong", f" {TOKEN} "), 1):
        await wire.until(lambda prompts=prompts: wire.output().count("Paste the token") == prompts)
        os.write(keyboard, f"{token}\n".encode())
    await starting
    await wire.until(lambda: "Its database" in wire.output())
    echoed = os.read(keyboard, 1000) if select.select([keyboard], [], [], 0)[0] else b""
    assert TOKEN not in echoed.decode() + wire.output()
    assert "discord.com/developers/applications" in wire.output()
    assert f"client_id={APP}&scope=bot+applications.commands&permissions=2252074960129024\n" in wire.output()
    assert str(wire.database) in wire.output()
    assert (wire.folder / ".env").stat().st_mode & 0o777 == 0o600
    assert "# Mine" in (wire.folder / ".env").read_text()
    assert (await wire.run("doctor", DISCORD_TOKEN=""))[0] == 0


async def test_commands_are_synced_only_when_they_have_changed(wire):
    async def syncs_after_a_restart():
        wire.rest.calls.clear()
        await wire.restart()
        await wire.until(lambda: any(call.path.endswith("commands") for call in wire.rest.calls))
        await wire.settle(quiet=3)  # It compiles the catalogues before it registers anything.
        return sum(call.method == "PUT" for call in wire.rest.calls)

    await wire.start()
    await wire.settle()
    assert await syncs_after_a_restart() == 0
    wire.rest.commands.pop()
    assert await syncs_after_a_restart() == 1
    with closing(sqlite3.connect(wire.database)) as connection, connection:
        connection.execute("UPDATE synced_commands SET digest = 'of an older version'")
    assert await syncs_after_a_restart() == 1


async def test_no_token_or_seed_reaches_the_log_at_any_level(wire):
    await wire.start(HOLECARD_LOG_LEVEL="debug")
    wire.faults.add("POST interactions/.*", times=2, drop="after")
    await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: "Stake 1" in table.buttons)
    await wire.kill(signal.SIGTERM)
    secrets = [TOKEN, *wire.rest.replies, (await exported(wire))[0]["proof"]["seed"]]
    assert "interactions/" in wire.output()
    assert [secret for secret in secrets if secret in wire.output()] == []


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
async def test_a_signal_finishes_what_is_being_written_and_exits_0(wire, number):
    await wire.start()
    ann = wire.user("Ann")
    table = await deal_until(wire, ann, wire.channels[0], whose_turn)
    in_play = round_number(table)
    with closing(sqlite3.connect(wire.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        await wire.click(ann, table, "Stand")
        stopping = asyncio.create_task(wire.kill(number))
        await asyncio.sleep(0.3)
    assert await stopping == 0
    assert "Stake 1" in table.buttons
    assert len(await exported(wire)) == in_play
    assert not any(word in wire.output() for word in ("Traceback", "ERROR", "Unclosed")), wire.output()


async def test_beside_a_running_bot_only_reading_and_backing_up_are_allowed(wire):
    await wire.start()
    await deal_until(wire, wire.user("Ann"), wire.channels[0], lambda table: "Stake 1" in table.buttons)
    assert "running Holecard" in await refusal(wire)
    assert (await wire.run("backup", "copy.db"))[0] == 0
    assert "running Holecard" in await refusal(wire, "restore", "copy.db")
    assert (await wire.run("export", HOLECARD_DATABASE="copy.db"))[1] == (await wire.run("export"))[1] != ""
    assert len(list(wire.folder.glob("holecard.db.backups/*.db"))) == 1


async def test_a_bot_that_is_short_of_logins_waits(wire):
    wire.rest.logins_left = 20
    starting = asyncio.create_task(wire.start())
    await asyncio.sleep(0)
    await wire.until(lambda: "must wait 60 minutes" in wire.output())
    starting.cancel()
    assert wire.gateway.intents is None
    assert await wire.kill(signal.SIGTERM) == 0


async def test_an_unreachable_discord_is_no_fault_of_the_settings(wire):
    wire.faults.add("GET users/@me", times=None, status=503)
    status, _, errors = await wire.run("run")
    assert status == 1
    assert errors.count("\n") == 1
    assert "cannot be reached" in errors


async def test_the_doctor_says_how_to_mend_each_fault(wire):
    (wire.folder / ".env").write_text("HOLECARD_DATABSE=x.db")
    (wire.folder / ".env").chmod(0o644)
    wire.database.write_text("not a database" * 100)
    wire.rest.application |= {"interactions_endpoint_url": "https://example.invalid", "bot_require_code_grant": True}
    status, report, errors = await wire.run("doctor")
    cures = ["shuts them out", "check its spelling", "holecard restore", "afresh", "General Information", "turn it off"]
    fixes = [line for line in report.splitlines() if "FIX" in line]
    assert status == 1
    assert errors == ""
    for cure, fix in zip(cures, fixes, strict=True):
        assert cure in fix
    assert "Reset Token" in (await wire.run("doctor", DISCORD_TOKEN="wrong"))[1]


async def test_the_doctor_sees_an_install_link_without_the_bots_user(wire):
    install = {"oauth2_install_params": {"scopes": ["applications.commands"], "permissions": "0"}}
    wire.rest.application["integration_types_config"] = {"0": install}
    assert "add `bot` to the scopes" in (await wire.run("doctor"))[1]
