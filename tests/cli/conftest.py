import io
import json
from collections import namedtuple

import pytest

from bot.cli.main import main


class Ran(namedtuple("Ran", "status out err")):
    """This holds a command's exit status, and what it wrote to standard output and standard error."""

    @property
    def lines(self):
        """Return each line of the output, decoded from JSON."""
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """Check that the command was refused with status 2 and one line, and return that line."""
        assert self.status == 2, self
        assert self.err.count("\n") == 1, self
        return self.err


@pytest.fixture
def holecard(capsys, monkeypatch, tmp_path):
    """Return a function that runs a command in this process, in an empty folder.

    It must never run a command that talks to Discord, since those commands need the rig.
    """
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "HOLECARD_LOG_LEVEL", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOLECARD_DATABASE", str(tmp_path / "holecard.db"))
    monkeypatch.setattr("bot.config.data_folder", lambda: tmp_path / "data")
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, typed=""):
        assert arguments[:1] not in (("run",), ("doctor",))
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return Ran(status, out, err)

    return run
