"""Everything that can be asked of a table."""

from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import Counters
from bot.engine.round.state import Move
from bot.engine.table.terms import Terms


class Moment(NamedTuple):
    """The world's part in a command."""

    now: float
    entropy: str
    """A fresh secret, from which any seed, id or lot of this step is derived."""


class Version(NamedTuple):
    """One state of one table."""

    table: str
    number: int


class Actor(Struct, frozen=True):
    id: int
    name: str
    nonce: str = ""
    """The id of this request."""
    saw: Version | None = None
    """None for a typed command, which is about the table as it is now."""
    moderator: bool = False
    username: str = ""
    """A name that nobody else has."""
    at: float | None = None
    """When they asked, by a clock that is surer than this machine's."""
    last_stake: Counters = Counters(0)
    """At any of the server's tables. It matters only when they sit down."""


class Request(Struct, frozen=True):
    """A command that a person gives."""

    by: Actor


class Stake(Request, frozen=True):
    """Sit down if need be, and be in the next round."""

    amount: Counters | None = None


class Join(Request, frozen=True):
    """Stake the usual amount, as a newcomer in mid-round."""


class Start(Request, frozen=True):
    """Deal the first round."""


class Enter(Request, frozen=True):
    """What typing "deal" means: a stake, and the start too from someone who may start."""

    amount: Counters | None = None


class Play(Request, frozen=True):
    move: Move
    amount: Counters | None = None


class TakeHint(Request, frozen=True):
    """Note that the next decision is made with help."""


class Leave(Request, frozen=True):
    pass


class Close(Request, frozen=True):
    pass


class Tick(Struct, frozen=True):
    """Do whatever has fallen due."""


class Renew(Struct, frozen=True):
    """Start every wait afresh, since the players could not reach the table."""


class Pause(Struct, frozen=True):
    """Stop every wait until someone comes back, since the players would not see it end."""


class Abandon(Struct, frozen=True):
    """Settle and close at once, since the players can never reach it again."""


class CloseQuietly(Struct, frozen=True):
    """Close after the round in play, and draw no more attention."""


class Reshuffle(Struct, frozen=True):
    """Call off the round in play and every stake, and draw a new seed, since the table's secrets may be known."""


class Amend(Struct, frozen=True):
    """From the next round on."""

    terms: Terms


class Unseat(Struct, frozen=True):
    player: int


class Forget(Struct, frozen=True):
    player: int


class NameSharpest(Struct, frozen=True):
    table: str
    players: tuple[int, ...]
    accuracy: float


Event = Tick | Renew | Pause | Abandon | CloseQuietly | Reshuffle | Amend | Unseat | Forget | NameSharpest
"""A command that nobody at the table gives."""
Command = Request | Event
