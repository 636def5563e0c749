from bot.engine.round.state import Move
from bot.engine.table import commands as c
from bot.engine.table import flow, opening, timing
from bot.engine.table.state import Stage
from tests.chat.club import SIXTEEN, WIN
from tests.store.games import ANN, HOME


def test_a_result_is_shown_for_a_moment_even_if_everyone_had_staked_ahead(stack):
    stack(WIN, SIXTEEN)
    table = opening.open_table(HOME, ANN, c.Moment(0, "a"), lobby=False)
    for step, command in enumerate((c.Enter(ANN), c.Enter(ANN, 2), c.Play(ANN, Move.STAND))):
        table, _ = flow.apply(table, command, c.Moment(100, str(step)))
    assert table.stage == Stage.BETWEEN
    assert timing.due(table) == 104
    assert flow.apply(table, c.Tick(), c.Moment(104, "b")).table.in_play.number == 2
