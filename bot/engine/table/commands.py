"""This module defines every command that can be given to a table."""

from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import Counters
from bot.engine.round.state import Move
from bot.engine.table.terms import Terms


class Moment(NamedTuple):
    """A moment brings a command the time and the randomness that the engine lacks."""

    now: float
    entropy: str
    """The entropy is a fresh secret, from which any seed, id or lot of this step is derived."""


class Version(NamedTuple):
    """A version identifies one state of one table."""

    table: str
    number: int


class Actor(Struct, frozen=True):
    """An actor is the person who makes a request, with what is known about that request."""

    id: int
    name: str
    nonce: str = ""
    """The nonce is the id of the request."""
    saw: Version | None = None
    """This is the version that the person was looking at. It is None for a typed command, which is never stale."""
    moderator: bool = False
    username: str = ""
    """A username is a name that nobody else has."""
    at: float | None = None
    """This is when the person asked, by a clock that is surer than this machine's."""
    last_stake: Counters = Counters(0)
    """This is the person's last stake at any of the server's tables. It matters only when they sit down."""


class Request(Struct, frozen=True):
    """A request is a command that a person gives."""

    by: Actor


class Stake(Request, frozen=True):
    """Sit down if need be, and be in the next round."""

    amount: Counters | None = None


class Join(Request, frozen=True):
    """Stake the usual amount, as a newcomer in mid-round."""


class Start(Request, frozen=True):
    """Deal the first round."""


class Enter(Request, frozen=True):
    """Do what typing "deal" means: stake, and also start the game if this person may."""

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
    """Stop every wait until someone comes back, since the players would not see a wait end."""


class Abandon(Struct, frozen=True):
    """Settle and close the table at once, since the players can never reach it again."""


class CloseQuietly(Struct, frozen=True):
    """Close after the round in play, and draw no more attention."""


class Reshuffle(Struct, frozen=True):
    """Call off the round in play and every stake, and draw a new seed, since the table's secrets may be known."""


class Amend(Struct, frozen=True):
    """Change the table's terms from the next round on."""

    terms: Terms


class Unseat(Struct, frozen=True):
    player: int


class Forget(Struct, frozen=True):
    """Unseat a player, and remove their name and id from the table."""

    player: int


class NameSharpest(Struct, frozen=True):
    """Record who played most accurately in the game whose id is `table`."""

    table: str
    players: tuple[int, ...]
    accuracy: float


Event = Tick | Renew | Pause | Abandon | CloseQuietly | Reshuffle | Amend | Unseat | Forget | NameSharpest
"""An event is a command that nobody at the table gives."""
Command = Request | Event
