"""How often one person's requests may bring a table to the bottom of its channel."""

from bot.chat.kit.origin import Origin
from bot.chat.kit.rate_limit import RateLimit
from bot.engine.table import commands as c
from bot.sessions.tables.tables import Done
from bot.store.location import Location, TableKind

REPEAT_SECONDS = 60
"""Someone who repeats anything but a move this soon changes the table's message where it is."""
MOVES_A_MINUTE = 6
"""So many of someone's typed moves and deals bring the table down."""
_OPENING = "opening"


class ComingDown:
    def __init__(self) -> None:
        self._others = RateLimit(REPEAT_SECONDS)
        self._moves = RateLimit(REPEAT_SECONDS, MOVES_A_MINUTE)

    def take_a_turn(self, origin: Origin, location: Location, done: Done, request: c.Request | None) -> bool:
        """Use up one of this person's turns at bringing the table down, and return whether they had one to use."""
        who = location, origin.user
        if location.kind.is_private or not origin.may_post or (origin.tapped and not done.new_game):
            return False
        if location.kind is TableKind.FINAL and isinstance(request, c.Enter):
            return False  # Anyone can read the options of a public answer's command, and this stake is secret.
        if isinstance(request, c.Close) and self._others.used((who, _OPENING)):
            return False
        if done.new_game:
            return self._others.take((who, _OPENING))
        if isinstance(request, c.Play) or (isinstance(request, c.Enter) and done.new_round):
            return self._moves.take(who)
        return self._others.take((who, type(request).__name__))
