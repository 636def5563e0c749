"""These tests register nothing for real, since scripts that take notes stand in for the system's programs."""

import configparser
import plistlib
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from bot.cli.autostart import command
from bot.store.db import files

PROGRAM = """#!/bin/sh
echo "${0##*/} $*" >> "$HOME/calls"
case "$*" in
  *"$FAILING"*) echo "No bus" >&2; exit 1;;
  *" enable "*|bootstrap*|/Create*) echo > "$HOME/registered";;
  *disable*|bootout*|/Delete*) : > "$HOME/registered";;
  *is-enabled*|print*|/Query*) test -s "$HOME/registered";;
  show-user*) echo "Linger=$LINGER";;
esac
"""
RUN = ["-P", "-m", "bot", "run", "--wait", "--log"]


@pytest.fixture
def home(holecard, tmp_path, monkeypatch):
    """Make a home folder that holds the stand-in programs, and work in an awkwardly named folder within it."""
    for name in ("systemctl", "loginctl", "launchctl", "schtasks"):
        (tmp_path / name).write_text(PROGRAM)
        (tmp_path / name).chmod(0o755)
    for name, value in {"PATH": tmp_path, "HOME": tmp_path, "LINGER": "yes", "FAILING": "nothing"}.items():
        monkeypatch.setenv(name, str(value))
    for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME", "HOLECARD_DATABASE", "HTTPS_PROXY", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    folder = tmp_path / "100% <my> games & co"
    folder.mkdir()
    monkeypatch.chdir(folder)
    Path(".env").write_text("DISCORD_TOKEN=a.b.c\nHOLECARD_DATABASE=h.db")
    return tmp_path


@pytest.fixture
def system(request, home, monkeypatch):
    """Have autostart treat this computer as the operating system that the test names."""
    chosen = command.SYSTEMS[request.param]
    monkeypatch.setitem(command.SYSTEMS, sys.platform, chosen)
    return chosen


def on(*names):
    """Mark a test to run once as each of these operating systems."""
    return pytest.mark.parametrize("system", names, indirect=True)


@on("linux", "darwin", "win32")
def test_it_is_turned_on_and_off_and_says_where_the_log_is(holecard, system):
    assert "Autostart is off" in holecard("autostart", "status").out
    assert "holecard.log" in holecard("autostart", "ON").out
    with files.claimed(Path("h.db").resolve()):
        status = holecard("autostart", "status").out
        assert holecard("autostart", "on").status == 0
    assert "Autostart is on. The bot has been running since" in status
    assert "logged in" in status
    assert b"a.b.c" not in system.path().read_bytes()
    for _ in range(2):
        assert holecard("autostart", "off").status == 0
    assert not system.is_registered()
    assert not system.path().exists()


@on("linux")
def test_a_unit_runs_in_the_folder_and_says_if_it_needs_a_login(holecard, system, monkeypatch):
    assert "whether or not you are logged in" in holecard("autostart", "on").out
    unit = configparser.ConfigParser()
    unit.read(system.path())
    assert unit["Service"]["WorkingDirectory"] == str(Path.cwd())
    words = shlex.split(unit["Service"]["ExecStart"].removeprefix(":"))
    assert words[:-1] == [sys.executable, *RUN]
    monkeypatch.setenv("LINGER", "no")
    assert "only while you are logged in" in holecard("autostart", "status").out


@on("darwin")
def test_an_agent_runs_in_the_folder_but_not_in_one_that_macos_guards(holecard, system, home, monkeypatch):
    holecard("autostart", "on")
    agent = plistlib.loads(system.path().read_bytes())
    assert agent["WorkingDirectory"] == str(Path.cwd())
    assert agent["ProgramArguments"][1:-1] == RUN
    assert agent["ProcessType"] == "Interactive"
    downloads = Path.cwd().rename(home / "Downloads")
    monkeypatch.chdir(downloads)
    assert "out of Downloads" in holecard("autostart", "on").refusal


@on("win32")
def test_a_task_runs_in_the_folder_without_a_window(holecard, system):
    holecard("autostart", "on")
    task = ElementTree.parse(system.path())
    assert task.findtext(".//{*}WorkingDirectory") == str(Path.cwd())
    assert task.findtext(".//{*}Command").endswith("pythonw.exe")


@on("linux")
def test_what_would_not_work_is_refused_and_leaves_nothing(holecard, system, monkeypatch):
    with files.claimed(Path("h.db").resolve()):
        assert "stop it with Ctrl-C" in holecard("autostart", "on").refusal
    monkeypatch.setenv("FAILING", "restart")
    assert "failed (No bus)" in holecard("autostart", "on").refusal
    monkeypatch.setenv("HOLECARD_DATABASE", "other.db")
    assert "put them in .env" in holecard("autostart", "on").refusal
    Path(".env").unlink()
    assert "no token" in holecard("autostart", "on").refusal
    assert not system.is_registered()
    assert not system.path().exists()
