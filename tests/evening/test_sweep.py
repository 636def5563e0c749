import pytest

from tests.evening import sweep
from tests.evening.sweep import EVERYTHING, Case

SAMPLE = [
    Case(EVERYTHING, "503", "for ten minutes", at=150),
    Case("shared table: POST interactions/…/…/callback", "no answer", "for ten minutes", at=6),
    Case("cup: POST channels/…/messages", "403", "for ten minutes", at=0),
]


@pytest.mark.parametrize("case", SAMPLE, ids=str)
def test_the_evening_survives(case):
    outcome = sweep.run(case, seed="1")
    assert outcome.was_spoiled
    assert outcome.faults == []
