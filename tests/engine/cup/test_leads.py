import pytest

from bot.engine.cup import leads
from bot.engine.cup.leads import Victory

WINNER, OTHER, THIRD = 1, 2, 3


@pytest.mark.parametrize(
    ("winner", "other", "victory"),
    [
        ([6, 2, 2], [2, 2, 2], Victory(0, 1)),
        ([2, 2, 6, 0], [2, 2, 2, 0], Victory(0, 3)),
        ([6, -2, 6], [2, 2, 2], Victory(0, 3)),
        ([6, 2, 0], [2, 2, 4], Victory(0, 0)),
        ([-6, -6, 12, 12], [2, 3, -2, -2], Victory(17, 2)),
        ([-2, 0, 0, 6], [2, 0, 0, 0], Victory(4, 3)),
    ],
)
def test_a_victory_is_the_largest_gap_that_was_made_up_or_else_the_start_of_the_unbroken_lead(winner, other, victory):
    hands = [{WINNER: mine, OTHER: theirs, THIRD: -6} for mine, theirs in zip(winner, other, strict=True)]
    assert leads.victory(WINNER, hands) == victory
