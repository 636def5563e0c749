"""These tests cover how the doctor names the commands that Discord lacks."""

import pytest

from bot.cli.doctor import service
from bot.cli.doctor.findings import FIX


@pytest.mark.parametrize(
    ("commands", "named"), [("a b c d e", "(/a, /b, /c, /d, /e)"), ("a b c d e f", "(/a, /b, /c, /d, /e and more)")]
)
def test_five_commands_are_named_and_more_are_spoken_of_only_if_there_are_more(db_path, commands, named):
    finding = service._about_commands(commands.split(), db_path)
    assert finding.mark == FIX
    assert named in finding.words
