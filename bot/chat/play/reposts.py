"""This module limits how often one person's requests may post a table afresh at the bottom of its channel."""

from bot.chat.kit.origin import Origin
from bot.chat.kit.rate_limit import RateLimit
from bot.engine.table import commands as c
from bot.sessions.tables.tables import RequestResult
from bot.store.location import Location, TableKind

REPEAT_SECONDS = 60
"""If someone repeats anything but a move within this time, the table's message is edited where it is."""
MOVES_A_MINUTE = 6
"""Only this many of a person's typed moves and deals in a minute repost the table."""
_OPENING = "opening"


class Reposts:
    """This gives each person, at each table, a few turns a minute at bringing the table to the bottom."""

    def __init__(self) -> None:
        self._others = RateLimit(REPEAT_SECONDS)
        self._moves = RateLimit(REPEAT_SECONDS, MOVES_A_MINUTE)

    def count_if_allowed(
        self, origin: Origin, location: Location, done: RequestResult, request: c.Request | None
    ) -> bool:
        """Use up one of a person's turns at reposting the table, and return whether they had a turn to use.

        Moves and deals share their turns. A new game, and each other kind of request, has one turn of its own.
        """
        if location.kind.is_private or not origin.may_post:
            return False
        if origin.tapped and not done.new_game:
            return False
        if location.kind is TableKind.FINAL and isinstance(request, c.Enter):
            return False  # Anyone can read the options of a public answer's command, and this stake is secret.

        who = (location, origin.user)
        if isinstance(request, c.Close) and self._others.used((who, _OPENING)):
            return False  # Opening a table and closing it again add only one message between them.
        if done.new_game:
            return self._others.take((who, _OPENING))
        is_a_deal = isinstance(request, c.Enter) and done.new_round
        if is_a_deal or isinstance(request, c.Play):
            return self._moves.take(who)
        return self._others.take((who, type(request).__name__))
