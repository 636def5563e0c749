"""These tests cover the machines and panels that hosts have."""

import asyncio
import os
import pty
import re
import sqlite3
import ssl
import subprocess
import sys
import tomllib
from types import SimpleNamespace

import aiohttp
import pytest
import truststore

from bot.chat.gateway import account
from bot.config import Settings
from bot.engine.refusal import Refused
from bot.store.db import files
from tests.rig.players import deal_until, whose_turn
from tests.rig.rest import GUILD, TOKEN
from tests.rig.wire import CHECKOUT, HOLECARD, HOLECARD_RUN

WITHOUT_SPEED_UPS = "import runpy, sys; sys.modules.update(uvloop=None, orjson=None); sys.path[0] = {!r}; "
WITHOUT_SPEED_UPS += "runpy.run_module('bot', run_name='__main__')"


@pytest.mark.parametrize("how", [[CHECKOUT / "bot/__main__.py"], ["-c", WITHOUT_SPEED_UPS.format(str(CHECKOUT))]])
async def test_a_panel_starts_the_bot_which_waits_for_the_network(wire, how):
    wire.faults.add("GET users/@me", status=503)
    await wire.start([sys.executable, *how])
    assert await deal_until(wire, wire.user("Ann"), wire.channels[0], whose_turn)
    assert "tried again in 2 seconds. Discord cannot be reached" in wire.output()


def test_a_panels_requirements_are_the_projects():
    wanted = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert (CHECKOUT / "docs/deploy/requirements.txt").read_text().splitlines()[1:] == wanted


async def test_a_log_file_holds_all_that_a_terminal_would_show_and_rotates(wire):
    log = wire.folder / "bot's.log"
    log.write_text("x" * 2_000_000)
    assert await wire.run("run", "--log", log, DISCORD_TOKEN="wrong") == (2, "", "")
    await wire.start([*HOLECARD_RUN, "--log", log])
    await wire.until(lambda: "Add it to a server" in log.read_text())
    assert "Reset Token" in log.read_text()
    assert log.stat().st_size < 5000
    assert wire.output() == ""
    assert [path.stat().st_mode & 0o777 for path in wire.folder.glob("bot's.log*")] == [0o600] * 2


async def test_settings_and_a_database_that_were_copied_in_become_their_owners_alone(wire):
    files.prepare(wire.database)
    for path in (wire.folder / ".env", wire.database):
        path.touch()
        path.chmod(0o644)
    await wire.start()
    await wire.until(lambda: list(wire.folder.glob("*.backups/*.db")))
    assert [
        path.name for path in wire.folder.rglob("*") if path.stat().st_mode & 0o077 and path.name != "bot.log"
    ] == []


def test_the_readmes_line_installs_here_in_a_folder_that_was_moved(tmp_path):
    lines = re.findall(r"^(python3 -m venv .*?) &&", (CHECKOUT / "README.md").read_text("utf-8"), re.M)
    (make_the_environment,) = set(lines)
    old = tmp_path / "old" / ".venv/bin"
    old.mkdir(parents=True)
    (old / "pip").write_text(f"#!{old}/python\n")
    (old / "python3").symlink_to("/another/computers/python3")
    new = (tmp_path / "old").rename(tmp_path / "new")
    subprocess.run([sys.executable, *make_the_environment.split()[1:]], cwd=new, check=True)
    assert str(new) in subprocess.check_output([new / ".venv/bin/pip", "--version"], text=True)


async def test_the_doctor_says_whether_the_bot_runs_and_what_it_holds(wire):
    await wire.start()
    await deal_until(wire, wire.user("Ann"), wire.channels[0], whose_turn)
    report = (await wire.run("doctor"))[1]
    assert "running since 20" in report
    assert "1 server and 1 open table." in report
    assert "MB of its disk is free" in report
    await wire.kill()
    assert "is not running" in (await wire.run("doctor"))[1]


async def test_a_terminal_is_told_how_to_paste_and_of_autostart(wire):
    keyboard, terminal = pty.openpty()
    starting = asyncio.create_task(wire.start(stdin=terminal, DISCORD_TOKEN=""))
    await asyncio.sleep(0)
    for prompts, typed in enumerate(("\x16\x16", TOKEN), 1):  # To a Unix terminal, the first quotes the second.
        await wire.until(lambda prompts=prompts: wire.output().count("Paste the token") == prompts)
        os.write(keyboard, f"{typed}\n".encode())
    await starting
    await wire.until(lambda: "autostart on" in wire.output())
    assert "Right-click" in wire.output()


async def test_a_proxy_is_used(wire):
    await wire.start(HTTPS_PROXY=f"http://127.0.0.1:{wire.rest.port}")
    await deal_until(wire, wire.user("Ann"), wire.channels[0], whose_turn)
    assert wire.rest.proxied == len(wire.rest.calls) > 0


async def test_a_mac_trusts_what_its_system_trusts(monkeypatch):
    monkeypatch.setattr(account, "sys", SimpleNamespace(platform="darwin"))
    async with account.way_to_discord(Settings("", CHECKOUT, "INFO"))["connector"] as connector:
        assert isinstance(connector._ssl, truststore.SSLContext)


def test_a_certificate_error_is_named():
    expired = ssl.SSLCertVerificationError(1, "certificate has expired")
    with pytest.raises(account.Unreachable, match=r"certificate has expired.*machine's date"), account.explained():
        raise aiohttp.ClientConnectorCertificateError(None, expired)


async def test_an_earlier_bots_server_commands_are_explained_and_removed(wire):
    await wire.start()
    await wire.settle()
    wire.rest.commands.append({"id": "1", "name": "blackjack", "guild_id": str(GUILD)})
    assert "earlier bot" in (await wire.slash(wire.user("Ann"), wire.channels[0], "blackjack")).private.text
    await wire.until(lambda: all(command["name"] != "blackjack" for command in wire.rest.commands))


def test_an_old_sqlite_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(Refused, match=r"needs 3\.37"):
        files.prepare(tmp_path / "h.db")


@pytest.mark.parametrize(
    ("script", "status", "why"),
    [
        ('"$@" odds >&-', 2, "Standard output is closed"),
        ('"$@" verify <&-', 2, "no rounds to verify"),
        ('"$@" play <&-', 0, ""),
        ('ln -s loop.db loop.db; HOLECARD_DATABASE=loop.db "$@" audit', 2, "loop.db"),
        ('"$@" play < /dev/zero', 2, "10,000 characters"),
        ('set -o pipefail; yes x | head -50000 > bad.jsonl; "$@" verify bad.jsonl | head -1', 1, ""),
    ],
)
async def test_odd_streams_and_files_end_with_one_sentence_at_most(wire, script, status, why):
    ended, _, errors = await wire.run(*HOLECARD, program=["bash", "-c", script, "bash"])
    assert ended == status
    assert errors.count("\n") == bool(why)
    assert why in errors
