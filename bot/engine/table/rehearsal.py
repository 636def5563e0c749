"""Finding out whether a table can go on."""

from bot.engine.proof import Proof
from bot.engine.round import notation
from bot.engine.table import flow, timing
from bot.engine.table.commands import Abandon, Moment, Tick
from bot.engine.table.state import Stage, Table
from bot.engine.table.view import view


def rehearse(table: Table) -> None:
    """Play a copy to its end. Raises whatever goes wrong, also if it leaves a round that would not pass a check."""
    bytes.fromhex(table.seed)
    if table.dealt and table.dealt.round.rules != table.terms.rules:
        raise ValueError("its round has other rules than it has")
    waited = flow.apply(table, Tick(), Moment(timing.due(table), "rehearsal"))
    ended = flow.apply(waited.table, Abandon(), Moment(table.active_at, "rehearsal"))
    if view(ended.table).stage is not Stage.OVER:
        raise ValueError("its round waits for nobody")
    for round_ in (dealt.round for dealt in (*waited.settled, *ended.settled)):
        shoe = round_.shoe
        bytes.fromhex(shoe.seed)
        Proof(shoe.seed, shoe.salt, shoe.decks).check(shoe.drawn)
        stakes, moves = tuple(notation.stakes_of(round_)), notation.read_moves(notation.write_moves(round_))
        written = notation.WrittenRound(round_.rules, stakes, shoe.drawn, moves, human_dealer=round_.human_dealer)
        if notation.replay(written).nets != round_.nets:
            raise ValueError("its round does not replay to its result")
