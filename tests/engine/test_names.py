import pytest

from bot.engine.names import visible


@pytest.mark.parametrize(("name", "seen"), [(" Ann\u202e  Lee", "Ann Lee"), ("\u3164", ""), ("\u0301\u0301", "")])
def test_a_name_keeps_only_what_can_be_seen(name, seen):
    assert visible(name) == seen
