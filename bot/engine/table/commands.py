"""Everything that can be asked of a table."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.engine.round.state import Move
from bot.engine.table.state import Terms


class Moment(NamedTuple):
    """The world's part in a command."""

    now: float
    entropy: str
    """A fresh secret, from which any seed, id or lot of this step is derived."""


class Version(NamedTuple):
    """One state of one table."""

    table: str
    number: int


@dataclass(frozen=True, slots=True)
class Actor:
    id: int
    name: str
    nonce: str = ""
    """The id of this request."""
    saw: Version | None = None
    """None for a typed command, which is about the table as it is now."""
    moderator: bool = False
    handle: str = ""
    """A name that nobody else has."""


@dataclass(frozen=True, slots=True)
class Request:
    """A command that a person gives."""

    by: Actor


@dataclass(frozen=True, slots=True)
class Stake(Request):
    """Sit down if need be, and be in the next round."""

    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Join(Request):
    """Stake the usual amount, as a newcomer in mid-round."""


@dataclass(frozen=True, slots=True)
class Start(Request):
    """Deal the first round."""


@dataclass(frozen=True, slots=True)
class Enter(Request):
    """What typing "deal" means: a stake, and the start too from someone who may start."""

    amount: int | None = None


@dataclass(frozen=True, slots=True)
class Play(Request):
    move: Move
    amount: int | None = None


@dataclass(frozen=True, slots=True)
class TakeHint(Request):
    """Note that the next decision is made with help."""


@dataclass(frozen=True, slots=True)
class Leave(Request):
    pass


@dataclass(frozen=True, slots=True)
class Close(Request):
    pass


@dataclass(frozen=True, slots=True)
class Tick:
    """Do whatever has fallen due."""


@dataclass(frozen=True, slots=True)
class Renew:
    """Start every wait afresh, since the players could not reach the table."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """Settle and close at once, since the players can never reach it again."""


@dataclass(frozen=True, slots=True)
class Withdraw:
    """Close after the round in play, and draw no more attention."""


@dataclass(frozen=True, slots=True)
class Amend:
    """From the next round on."""

    terms: Terms


@dataclass(frozen=True, slots=True)
class Unseat:
    player: int


@dataclass(frozen=True, slots=True)
class Forget:
    player: int


@dataclass(frozen=True, slots=True)
class NameSharpest:
    table: str
    players: tuple[int, ...]
    accuracy: float


Command = Request | Tick | Renew | Abandon | Withdraw | Amend | Unseat | Forget | NameSharpest
