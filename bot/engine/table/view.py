"""This module builds a front end's view of a table, with no shoe, no seed and no card that the viewer may not see."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import Halves
from bot.engine.round import referee
from bot.engine.round.game import Traits
from bot.engine.round.state import Move, Phase
from bot.engine.rules import MOST_SEATS, Rules
from bot.engine.shoe import fingerprint
from bot.engine.table.commands import Version
from bot.engine.table.seat_view import HandView, SeatView, hands_of, name_of, seat_view, spot_in
from bot.engine.table.state import Player, Stage, Table
from bot.engine.table.terms import Terms, played_enough_of_a_final

__all__ = ["HandView", "Holdings", "SeatView", "Standing", "TableView", "hands_of", "holdings", "standings", "view"]


class Holdings(NamedTuple):
    """Holdings are someone's pile and score in a game that is going on."""

    rules: Rules
    pile: Halves | None
    """The pile is None in a cup, which has no piles."""
    score: Halves


class Standing(NamedTuple):
    rank: int
    id: int
    name: str
    score: Halves
    absent: bool = False
    """An absent player has missed too much of a final to win it."""


class TableView(Struct, frozen=True):
    version: Version
    terms: Terms
    traits: Traits
    stage: Stage
    phase: Phase | None
    rounds: int
    decks: int
    dealer_hand: HandView | None
    dealer: SeatView | None
    """This is the person who dealt the round on show. It is None if the bot dealt."""
    seats: tuple[SeatView, ...]
    """The round's players come first, from the dealer's left, and then the others who are seated."""
    moves: tuple[Move, ...]
    """These are the moves to offer the viewer."""
    all_moves: tuple[Move, ...]
    """These are the moves that any hand might have in this phase."""
    hides_cards: bool
    joinable: bool
    leader: int
    together: bool
    next_dealer: int | None
    deadline: float | None
    wait_seconds: int
    ends_at: float | None
    rounds_a_dealer: int
    rounds_past_time: int
    """A game whose time is up still deals this many rounds, so that everyone will have dealt equally."""
    in_last_round: bool
    called_off: bool
    nudged: bool
    fingerprint: str
    """This is the fingerprint of the seed of the round in play, or else of the next round."""
    lost_seats: tuple[str, ...]
    """These are the names of the players who have just lost their seats for being away."""
    standings: tuple[Standing, ...]
    """The standings are empty unless the game is over or is a final."""
    bot_score: Halves
    sharpest: tuple[str, ...]
    sharpest_accuracy: float

    @property
    def own(self) -> bool:
        """Tell whether this is someone's own table."""
        return self.terms.solo

    @property
    def stakes_open(self) -> bool:
        """Tell whether a stake, rather than just asking, is what gets someone into the next round."""
        return self.traits.stakes_first and not self.terms.rules.points

    @property
    def dealer_shows(self) -> HandView:
        """Return the dealer's hand, which is empty if no round is on show."""
        return self.dealer_hand or HandView(())

    @property
    def people(self) -> tuple[SeatView, ...]:
        """Return every seat on show, with a human dealer last."""
        return (*self.seats, self.dealer) if self.dealer else self.seats

    @property
    def seated(self) -> list[SeatView]:
        return [seat for seat in self.people if seat.seated]

    @property
    def asked(self) -> list[SeatView]:
        return [seat for seat in self.people if seat.asked]

    def seat(self, player: int | None) -> SeatView | None:
        return next((seat for seat in self.people if seat.id == player), None)


def view(table: Table, viewer: int | None = None) -> TableView:
    """Return the table as `viewer` sees it, or with no viewer as everyone does."""
    rules = table.terms.rules
    game = referee.game_of(rules)
    dealt = table.dealt
    in_play = table.in_play
    dealer = dealt.dealer if dealt else None
    people = _people(table, viewer)
    all_moves = game.row(in_play.round) if in_play else ()
    return TableView(
        version=Version(table.id, table.version),
        terms=table.terms,
        traits=game.TRAITS,
        stage=table.stage,
        phase=dealt.round.phase if dealt else None,
        rounds=table.rounds,
        decks=in_play.round.shoe.decks if in_play else rules.decks_for(len(table.seats)),
        dealer_hand=HandView(game.dealer_shows(dealt.round, spot_in(dealt, viewer))) if dealt else None,
        dealer=None if dealer is None else people[dealer],
        seats=tuple(seat for someone, seat in people.items() if someone != dealer),
        moves=_moves_to_offer(table, viewer, people, all_moves),
        all_moves=all_moves,
        hides_cards=table.hides_cards,
        joinable=len(table.seats) < MOST_SEATS and not (table.in_last_round or table.terms.solo or table.terms.cup),
        leader=table.leader,
        together=table.together,
        next_dealer=table.next_dealer,
        deadline=table.deadline,
        wait_seconds=table.wait_seconds,
        ends_at=table.ends_at,
        rounds_a_dealer=table.rounds_a_dealer,
        rounds_past_time=table.rounds_to_even_deals if table.time_is_up and not table.in_last_round else 0,
        in_last_round=table.in_last_round,
        called_off=table.called_off,
        nudged=table.nudged,
        fingerprint=fingerprint(in_play.round.shoe.seed if in_play else table.seed),
        lost_seats=tuple(name_of(table, player) for player in table.players if player.lost_seat),
        standings=standings(table) if table.stage is Stage.OVER or table.terms.is_final else (),
        bot_score=table.bot_net,
        sharpest=tuple(name_of(table, table.player(someone)) for someone in table.sharpest),
        sharpest_accuracy=table.sharpest_accuracy,
    )


def holdings(table: Table, someone: int) -> Holdings | None:
    """Return someone's pile and score, seated or not. Return None if they never sat here, or the game is over."""
    player = table.find(someone)
    if player is None or table.stage is Stage.OVER:
        return None
    seat = seat_view(table, player, None, asked=False, secret=True)
    return Holdings(table.terms.rules, None if table.terms.cup else seat.pile, seat.score)


def standings(table: Table) -> tuple[Standing, ...]:
    """Rank everyone who has played, best first. Equal scores share a rank, unless a cup's heats have broken the tie."""
    cup = table.terms.cup
    if cup:
        players = [player for player in table.players if not player.withdrawn]
    else:
        players = [player for player in table.players if player.rounds]
    planned_hands = table.terms.rounds or 0
    hands = table.rounds if table.stage is Stage.OVER else planned_hands

    def is_absent(player: Player) -> bool:
        return not played_enough_of_a_final(player.missed_hands, hands)

    def order(player: Player) -> tuple[bool, int]:
        return is_absent(player), -player.net

    first_positions: dict[tuple[bool, int], int] = {}
    found = []
    for position, player in enumerate(sorted(players, key=order), 1):
        rank = position if cup and cup.has_heats else first_positions.setdefault(order(player), position)
        found.append(Standing(rank, player.id, name_of(table, player), player.net, is_absent(player)))
    return tuple(found)


def _people(table: Table, viewer: int | None) -> dict[int, SeatView]:
    """Return each seat on show by its id: the round's players, then the others who are seated, then a human dealer."""
    playing = table.dealt.players if table.dealt else ()
    dealer = table.dealt.dealer if table.dealt else None
    others = [seat for seat in table.seats if seat not in playing and seat != dealer]
    on_show = [*playing, *others]
    if dealer is not None:
        on_show.append(dealer)
    asked = table.asked
    hides_cards = table.hides_cards
    people = {}
    for someone in on_show:
        secret = hides_cards and someone != viewer
        people[someone] = seat_view(table, table.player(someone), viewer, asked=someone in asked, secret=secret)
    return people


def _moves_to_offer(
    table: Table, viewer: int | None, people: Mapping[int, SeatView], all_moves: tuple[Move, ...]
) -> tuple[Move, ...]:
    """Return the moves that the viewer is asked to choose from, or with no viewer the moves of whoever is asked.

    A view for everyone has all the moves if a shorter list would give cards away, or if several people play at once.
    """
    if viewer is None and (table.hides_cards or (table.together and not table.alone)):
        return all_moves
    choosers = [seat for seat in people.values() if seat.asked and viewer in (None, seat.id)]
    return tuple(move for move in all_moves if any(move in seat.offers for seat in choosers))
