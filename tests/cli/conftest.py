import io
import json
from collections import namedtuple

import pytest

from bot.cli.main import main


class Ran(namedtuple("Ran", "status out err")):
    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def refusal(self):
        """The one sentence of a command that ended with status 2."""
        assert (self.status, self.err.count("\n")) == (2, 1), self
        return self.err


@pytest.fixture
def holecard(capsys, monkeypatch, tmp_path):
    """Run a command in this process, in an empty folder. Never one that talks to Discord: those need the rig."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "HOLECARD_LOG_LEVEL", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOLECARD_DATABASE", str(tmp_path / "holecard.db"))
    monkeypatch.setattr("bot.config.data_folder", lambda: tmp_path / "data")
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments, typed=""):
        assert arguments[:1] not in (("run",), ("doctor",))
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return Ran(main(list(map(str, arguments))), *capsys.readouterr())

    return run
