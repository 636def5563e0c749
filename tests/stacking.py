import itertools
from contextlib import contextmanager
from unittest.mock import patch

from bot.engine import shoe


@contextmanager
def stacked_shoes():
    """Yield a function, `stack("As Kh ...")`, that puts cards on top of the next round's shoe."""
    waiting = []
    tops = {}
    shuffled = shoe.shuffled

    def stacked(seed, salt, decks):
        if seed not in tops:
            tops[seed] = waiting.pop(0) if waiting else []
        return itertools.chain(tops[seed], shuffled(seed, salt, decks))

    with patch.object(shoe, "shuffled", stacked):
        yield lambda *rounds: waiting.extend(cards.split() for cards in rounds)
