"""This module defines the parts of a table, which is one game among up to seven people, from opening to podium."""

from enum import StrEnum, auto
from itertools import takewhile
from typing import Any

from msgspec import Struct, field
from msgspec.structs import replace

from bot.engine.amounts import NOTHING, Counters, Halves, halves
from bot.engine.round.referee import game_of
from bot.engine.round.state import BANKER, Manner, Phase, Round
from bot.engine.table.terms import Terms

TOGETHER_FROM = 4
"""A round of this many players or more is played all at once, where nobody has chosen a pace."""


class Player(Struct, frozen=True):
    """A player is someone who sits at the table, or once did."""

    id: int
    name: str
    """The name is empty once the player is forgotten, and their id is then negative."""
    username: str = field(default="", name="handle")
    net: Halves = NOTHING
    rounds: int = 0
    refills: int = 0
    just_refilled: bool = False
    stake: Counters | None = None
    """This is the stake for the next round, if any. A stake of 0 means ready to play, with nothing down."""
    nonce: str = ""
    """The nonce is the id of the request that put the stake down. It goes into the shuffle."""
    last_stake: Counters = Counters(0)
    """This is the last stake that the player chose, or 0 until they choose. A low pile does not change it."""
    silences: int = 0
    """This counts the turns and rounds that the player has missed since they last did anything."""
    timeouts: int = 0
    """This counts the turns missed since the player last made a move, whether or not they kept their seat."""
    timed_out_in: int = 0
    """This is the number of the last round in which the player missed a turn."""
    silent_since: float | None = None
    """This is when the table began to wait for the player, if they have done nothing since."""
    heard_at: float | None = None
    """This is when the player last did anything, whether or not the table was waiting for them."""
    lost_seat: bool = False
    """This is true if the player has lost their seat for being away, since the last deal began."""
    withdrawn: bool = False
    """This is true if the player left a cup before this table's last hand was over."""
    missed_hands: int = 0
    """The player neither staked nor moved in this many of a final's hands."""
    rounds_past_allowance: int = 0
    hinted: bool = False
    asked_in: int = 0
    """The player's question last changed in this version of the table. A request about an older version is stale."""


class SeatRanking(Struct, frozen=True):
    """A seat's ranking is what the league made of the seat when its cards were dealt."""

    ranked: bool = False
    day: int | None = None
    """This is when the player's day ends. It is None if the round could not have been ranked for anyone."""
    allowance: int = 0
    """The player's day allows this many ranked rounds, where 0 is no limit."""

    @property
    def past_allowance(self) -> bool:
        """Tell whether the seat is unranked in a round that could be ranked."""
        return self.day is not None and not self.ranked


class SeatedRound(Struct, frozen=True):
    """A seated round is a round together with the people who play it."""

    round: Round
    players: tuple[int, ...]
    dealer: int | None
    number: int
    rankings: tuple[SeatRanking, ...] = field(default=(), name="stamps")
    """Each player has a ranking, except in a round that was stored before there were allowances."""
    dealt_at: float | None = None
    shown_first: bool | None = None
    """This is true if the fingerprint was shown before the deal. Older snapshots lack this and `dealt_at`."""
    unstaked: tuple[int, ...] = ()
    """The table put the stake down for these spots of a final."""

    def was_missed(self, spot: int) -> bool:
        """Tell whether a spot's player neither staked nor made a move themselves."""
        manners = {decision.manner for decision in self.round.decisions if decision.spot == spot}
        return spot in self.unstaked and Manner.CHOSEN not in manners

    def ranking(self, spot: int, terms: Terms) -> SeatRanking:
        """Return a spot's ranking. A round that has no rankings is ranked if its terms are and the bot dealt."""
        return self.rankings[spot] if self.rankings else SeatRanking(terms.ranked and self.dealer is None)

    def includes(self, player: int | None) -> bool:
        """Tell whether someone is in the round, as a player or as the dealer."""
        return player is not None and (player in self.players or player == self.dealer)

    def spot_of(self, player: int) -> int:
        """Return the spot of someone whom the round includes, which is `BANKER` for the dealer."""
        return BANKER if player == self.dealer else self.players.index(player)

    def player_at(self, spot: int) -> int:
        return self.dealer if spot == BANKER and self.dealer is not None else self.players[spot]

    @property
    def results(self) -> tuple[tuple[int, Halves], ...]:
        """Return each person's id with their net. A human dealer comes last."""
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
    """The seed is the secret from which the next round is shuffled."""
    opener: int
    """This is whoever opened the table, or has since taken the lead. See `leader`."""
    opener_active_at: float
    active_at: float
    version: int = 0
    seed_shown: bool = True
    """This is true if the table has been on show with the fingerprint of `seed`."""
    players: tuple[Player, ...] = ()
    seats: tuple[int, ...] = ()
    """These are the ids of the seated players, each at the left of the player before."""
    rounds: int = 0
    """This counts the rounds that have been dealt."""
    dealt: SeatedRound | None = None
    """This is the round in play, or between rounds the last round."""
    called_off: bool = False
    """This is true if a restore called the last round off."""
    two_staked_at: float | None = None
    """A lobby has had enough stakes to begin since this time."""
    dealer: int | None = None
    """This player deals next, where the deal rotates."""
    dealer_rounds: int = 0
    have_dealt: tuple[int, ...] = ()
    """These players have had the deal and passed it on, since it last began to go round."""
    bot_net: Halves = NOTHING
    deadline: float | None = None
    wait_seconds: int = 0
    """The deadline was this far off when it was set."""
    ends_at: float | None = None
    time_is_up: bool = False
    closing: bool = False
    paused: bool = False
    nudged: bool = False
    nudged_at: float = 0.0
    sharpest: tuple[int, ...] = ()
    """These players played most accurately. Nobody is named until the game is over and graded."""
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
        """Return who may start and close the game: the opener, or once they leave whoever has sat longest."""
        return self.seats[0] if self.seats and self.opener not in self.seats else self.opener

    @property
    def together(self) -> bool:
        """Tell whether players take their turns at the same time."""
        if self.terms.together is None:
            return self.dealt is not None and len(self.dealt.players) >= TOGETHER_FROM
        return self.terms.together

    @property
    def next_dealer(self) -> int | None:
        """Return who deals the next round, or None for the bot. Someone alone always plays the bot."""
        return None if self.alone else self.dealer

    @property
    def in_last_round(self) -> bool:
        return self.closing or self.rounds == self.terms.rounds or (self.time_is_up and not self.rounds_to_even_deals)

    @property
    def rounds_a_dealer(self) -> int:
        """Return how many rounds each dealer deals, or 0 unless the deal goes round evenly. In Pontoon it is won."""
        usual = game_of(self.terms.rules).TRAITS.deal_every
        if not usual or not self.terms.rotate or self.alone:
            return 0
        return self.terms.deal_every or usual

    @property
    def rounds_to_even_deals(self) -> int:
        """Return how many more rounds must be dealt before the deal has gone right round the table."""
        if not self.rounds_a_dealer or self.dealer is None:
            return 0
        dealt_so_far = self.dealer_rounds
        if self.in_play is not None and self.in_play.dealer == self.dealer:
            dealt_so_far += 1
        if not (dealt_so_far or self.have_dealt):
            return 0
        in_turn = (self.dealer, *self.left_of(self.dealer))
        yet_to_deal = list(takewhile(lambda seat: seat not in self.have_dealt, in_turn))
        return max(len(yet_to_deal) * self.rounds_a_dealer - dealt_so_far, 0)

    @property
    def all_at_once(self) -> bool:
        """Tell whether everyone with a decision to make is asked at the same time."""
        return self.together or (self.dealt is not None and self.dealt.round.phase is not Phase.PLAY)

    @property
    def hides_cards(self) -> bool:
        """Tell whether players hold cards that only they may see."""
        return bool(self.in_play and self.in_play.round.human_dealer and game_of(self.terms.rules).TRAITS.private_hands)

    @property
    def deciding(self) -> tuple[int, ...]:
        """Return the players who have a decision to make, now or when their turn comes."""
        dealt = self.in_play
        if not dealt:
            return ()
        spots = game_of(self.terms.rules).deciding(dealt.round)
        return tuple(map(dealt.player_at, spots))

    @property
    def asked(self) -> tuple[int, ...]:
        """Return the players whom the round is waiting for."""
        return self.deciding if self.all_at_once else self.deciding[:1]

    def find(self, player: int | None) -> Player | None:
        return next((known for known in self.players if known.id == player), None)

    def player(self, player: int) -> Player:
        return next(known for known in self.players if known.id == player)

    def pile(self, player: Player) -> Halves:
        """Return a player's pile, including whatever they have at stake."""
        return Halves(halves(self.terms.limits.pile) * (1 + player.refills) + player.net)

    def left_of(self, player: int) -> tuple[int, ...]:
        """Return the other seated players, starting at this player's left."""
        index = self.seats.index(player)
        return self.seats[index + 1 :] + self.seats[:index]

    def with_player(self, player: int, **changes: Any) -> "Table":
        players = tuple(replace(known, **changes) if known.id == player else known for known in self.players)
        return replace(self, players=players)
