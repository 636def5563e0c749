"""What a table is made of: one game among up to seven people, from its opening to its podium."""

from enum import StrEnum, auto
from itertools import takewhile
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.amounts import NOTHING, Counters, Halves, halves, whole
from bot.engine.round.referee import game_of
from bot.engine.round.state import BANKER, Manner, Phase, Round
from bot.engine.table.terms import Terms

TOGETHER_FROM = 4
"""So many play at once, where nobody has chosen a pace."""


class Player(Struct, frozen=True):
    """Someone who sits at the table, or once did."""

    id: int
    name: str
    """Empty once they are forgotten, when their id is negative."""
    username: str = field(default="", name="handle")
    net: Halves = NOTHING
    rounds: int = 0
    refills: int = 0
    just_refilled: bool = False
    stake: Counters | None = None
    """Down for the next round; 0 is ready to play, with nothing down."""
    nonce: str = ""
    """The id of the request that put that stake down, which goes into the shuffle."""
    last_stake: Counters = Counters(0)
    """The last that they chose, which a low pile does not change. It is 0 until they choose one."""
    silences: int = 0
    """Turns and rounds missed since they last did anything."""
    timeouts: int = 0
    """Turns missed since they last made a move, whether or not they have kept their seat."""
    timed_out_in: int = 0
    """The number of the last round in which they missed one."""
    silent_since: float | None = None
    """When the table began to wait for them, if they have done nothing since."""
    heard_at: float | None = None
    """When they last did anything, whether or not the table was waiting for it."""
    lost_seat: bool = False
    """For being away, since the last deal began."""
    withdrawn: bool = False
    """From a cup, before this table's last hand was over."""
    missed_hands: int = 0
    """In so many of a final's hands they neither staked nor moved."""
    rounds_past_allowance: int = 0
    hinted: bool = False
    asked_in: int = 0
    """The table's version when this player's question last changed. A request about an older one is stale."""


class SeatRanking(Struct, frozen=True):
    """What the league made of a seat when its cards were dealt."""

    ranked: bool = False
    day: int | None = None
    """When the player's day ends. None if the round could not have been ranked for anyone."""
    allowance: int = 0
    """Ranked rounds in that day, where 0 is no limit."""

    @property
    def past_allowance(self) -> bool:
        return self.day is not None and not self.ranked


class SeatedRound(Struct, frozen=True):
    """A round, with the people who play it."""

    round: Round
    players: tuple[int, ...]
    dealer: int | None
    number: int
    rankings: tuple[SeatRanking, ...] = field(default=(), name="stamps")
    """One for each player, or none in a round that was stored before there were allowances."""
    dealt_at: float | None = None
    shown_first: bool | None = None
    """Whether the table showed its fingerprint before the deal. Older snapshots have neither this nor the time."""
    unstaked: tuple[int, ...] = ()
    """The spots of a final for which the table put the stake down."""

    def was_missed(self, spot: int) -> bool:
        """Tell whether a spot's player neither staked nor made a move themselves."""
        manners = {decision.manner for decision in self.round.decisions if decision.spot == spot}
        return spot in self.unstaked and Manner.CHOSEN not in manners

    def ranking(self, spot: int, terms: Terms) -> SeatRanking:
        return self.rankings[spot] if self.rankings else SeatRanking(terms.ranked and self.dealer is None)

    def includes(self, player: int | None) -> bool:
        """As a player or as the dealer."""
        return player is not None and (player in self.players or player == self.dealer)

    def spot_of(self, player: int) -> int:
        """Of someone whom the round includes."""
        return BANKER if player == self.dealer else self.players.index(player)

    def player_at(self, spot: int) -> int:
        return self.dealer if spot == BANKER and self.dealer is not None else self.players[spot]

    @property
    def results(self) -> tuple[tuple[int, Halves], ...]:
        """Each person with their net, a human dealer last."""
        results = tuple(zip(self.players, self.round.nets, strict=True))
        return results if self.dealer is None else (*results, (self.dealer, self.round.dealer_net))


class Stage(StrEnum):
    LOBBY = auto()
    BETWEEN = auto()
    ROUND = auto()
    OVER = auto()


class Table(Struct, frozen=True):
    id: str
    terms: Terms
    stage: Stage
    seed: str
    """The secret of the next round."""
    opener: int
    """Or whoever has since taken the lead. See `leader`."""
    opener_active_at: float
    active_at: float
    version: int = 0
    seed_shown: bool = True
    """Whether the table has been on show with that seed's fingerprint."""
    players: tuple[Player, ...] = ()
    seats: tuple[int, ...] = ()
    """Who is seated, each at the left of the one before."""
    rounds: int = 0
    """How many have been dealt."""
    dealt: SeatedRound | None = None
    """The round in play, or between rounds the last one."""
    called_off: bool = False
    """Whether a restore called the last round off."""
    two_staked_at: float | None = None
    """In a lobby, since when there have been enough to begin."""
    dealer: int | None = None
    """Who deals next, where the deal rotates."""
    dealer_rounds: int = 0
    have_dealt: tuple[int, ...] = ()
    """Who has had the deal and passed it on, since it last began to go round."""
    bot_net: Halves = NOTHING
    deadline: float | None = None
    wait_seconds: int = 0
    """How far off the deadline was when it was set."""
    ends_at: float | None = None
    time_is_up: bool = False
    closing: bool = False
    paused: bool = False
    nudged: bool = False
    nudged_at: float = 0.0
    sharpest: tuple[int, ...] = ()
    """Who played most accurately, once the game is over and graded."""
    sharpest_accuracy: float = 0.0

    @property
    def in_play(self) -> SeatedRound | None:
        return self.dealt if self.stage is Stage.ROUND else None

    @property
    def alone(self) -> bool:
        return len(self.seats) <= 1

    @property
    def seated(self) -> list[Player]:
        return [self.player(seat) for seat in self.seats]

    @property
    def leader(self) -> int:
        """Who deals the first round, and may close the table. It passes to whoever has sat longest."""
        return self.seats[0] if self.seats and self.opener not in self.seats else self.opener

    @property
    def together(self) -> bool:
        if self.terms.together is None:
            return self.dealt is not None and len(self.dealt.players) >= TOGETHER_FROM
        return self.terms.together

    @property
    def next_dealer(self) -> int | None:
        """Someone alone plays the bot."""
        return None if self.alone else self.dealer

    @property
    def in_last_round(self) -> bool:
        return self.closing or self.rounds == self.terms.rounds or (self.time_is_up and not self.rounds_to_even_deals)

    @property
    def rounds_a_dealer(self) -> int:
        """0 unless the deal goes round the table evenly. In Pontoon it is won."""
        usual = game_of(self.terms.rules).TRAITS.deal_every
        return (self.terms.deal_every or usual) if usual and self.terms.rotate and not self.alone else 0

    @property
    def rounds_to_even_deals(self) -> int:
        """How many more must be dealt before the deal has gone right round."""
        if not self.rounds_a_dealer or self.dealer is None:
            return 0
        dealt = self.dealer_rounds + (self.in_play is not None and self.in_play.dealer == self.dealer)
        if not (dealt or self.have_dealt):
            return 0
        to_deal = takewhile(lambda seat: seat not in self.have_dealt, (self.dealer, *self.left_of(self.dealer)))
        return max(len(list(to_deal)) * self.rounds_a_dealer - dealt, 0)

    @property
    def all_at_once(self) -> bool:
        """Whether everyone with a decision to make is asked at the same time."""
        return self.together or (self.dealt is not None and self.dealt.round.phase is not Phase.PLAY)

    @property
    def hides_cards(self) -> bool:
        """Whether players hold cards that only they may see."""
        return bool(self.in_play and self.in_play.round.human_dealer and game_of(self.terms.rules).TRAITS.private_hands)

    @property
    def deciding(self) -> tuple[int, ...]:
        """The players who have a decision to make, now or when their turn comes."""
        if not (dealt := self.in_play):
            return ()
        return tuple(map(dealt.player_at, game_of(self.terms.rules).deciding(dealt.round)))

    @property
    def asked(self) -> tuple[int, ...]:
        """The players whom the round is waiting for."""
        return self.deciding if self.all_at_once else self.deciding[:1]

    def find(self, player: int | None) -> Player | None:
        return next((known for known in self.players if known.id == player), None)

    def player(self, player: int) -> Player:
        return next(known for known in self.players if known.id == player)

    def pile(self, player: Player) -> Halves:
        """With whatever is at stake."""
        return Halves(halves(self.terms.limits.pile) * (1 + player.refills) + player.net)

    def refills_due(self, player: Player, net: int = 0) -> int:
        """How many fresh piles it takes to afford the smallest stake, after so much more is won or lost."""
        if self.terms.cup:  # A cup has no piles.
            return 0
        limits = self.terms.limits
        return max(0, -((self.pile(player) + net - halves(limits.min_stake)) // halves(limits.pile)))

    def most_stake(self, player: Player) -> Counters:
        largest = self.terms.limits.max_stake
        return largest if self.terms.cup else min(largest, whole(self.pile(player)))

    def wanted_stake(self, player: Player) -> Counters:
        """Return the stake that someone would repeat, if their pile allowed."""
        limits = self.terms.limits
        return max(min(player.last_stake or self.terms.first_stake, limits.max_stake), limits.min_stake)

    def usual_stake(self, player: Player) -> Counters:
        return max(min(self.wanted_stake(player), self.most_stake(player)), self.terms.limits.min_stake)

    def with_chosen_stake(self, someone: int, amount: Counters) -> "Table":
        """Remember a stake that someone has named, unless it is only their usual one as a low pile has cut it down."""
        player = self.player(someone)
        is_cut_down = amount == self.usual_stake(player) < self.wanted_stake(player)
        return self if is_cut_down or someone == self.next_dealer else self.with_player(someone, last_stake=amount)

    def left_of(self, player: int) -> tuple[int, ...]:
        """The other seats, starting at this one's left."""
        index = self.seats.index(player)
        return self.seats[index + 1 :] + self.seats[:index]

    def with_player(self, player: int, **changes: Any) -> "Table":
        players = tuple(replace(known, **changes) if known.id == player else known for known in self.players)
        return replace(self, players=players)
