"""This module builds the view of one seat and its hands. Front ends import its types from `view`."""

from collections.abc import Mapping

from msgspec import Struct

from bot.engine.amounts import NOTHING, Counters, Halves, added
from bot.engine.cards import FACE_DOWN, Cards, Total, total
from bot.engine.names import told_apart
from bot.engine.round import referee
from bot.engine.round.state import BANKER, Manner, Move, Offer, Outcome, Round
from bot.engine.table import stakes
from bot.engine.table.state import Player, SeatedRound, SeatRanking, Table


class HandView(Struct, frozen=True):
    cards: Cards
    stake: Halves = NOTHING
    raised: Halves = NOTHING
    outcome: Outcome | None = None
    net: Halves = NOTHING
    in_play: bool = False

    @property
    def total(self) -> Total | None:
        """Return the hand's total, or None if any of its cards is face down."""
        return None if FACE_DOWN in self.cards else total(self.cards)

    @property
    def at_stake(self) -> Halves:
        return added(self.stake, self.raised)


class SeatView(Struct, frozen=True):
    id: int
    name: str
    pile: Halves
    """The pile leaves out whatever is at stake."""
    score: Halves
    seated: bool
    next_stake: Counters | None
    """The next round's stake is 0 for someone who is ready, where there is no amount to show."""
    in_cup: bool
    """In a cup the player's score is what matters, and not their pile."""
    usual_stake: Counters
    just_refilled: bool
    asked: bool
    hands: tuple[HandView, ...]
    insurance: Halves
    insurance_net: Halves
    net: Halves
    """This is the player's result in the round on show, once that round is over."""
    ranking: SeatRanking | None
    newly_past_allowance: bool
    """This is true in the first round that the player plays after using up their ranked rounds."""
    played_for: Manner | None
    """This says why the table made moves for the player in this round, if it did."""
    offers: Mapping[Move, Offer]
    """These are the player's legal moves, if the viewer may see the player's cards.

    They are given only while the player is asked, or is the viewer and is waiting for their turn.
    """


def seat_view(table: Table, player: Player, viewer: int | None, *, asked: bool, secret: bool) -> SeatView:
    """Return a player's seat as `viewer` sees it. A secret seat has no offers, which would give its cards away."""
    dealt = table.dealt
    number = spot_in(dealt, player.id)
    pile = table.pile(player)
    hands: tuple[HandView, ...] = ()
    offers: Mapping[Move, Offer] = {}
    insurance = insurance_net = net = NOTHING
    played_for = ranking = None
    if dealt and number is not None:
        played_for = _why_played_for(dealt.round, number)
        if not secret and (asked or (player.id == viewer and viewer in table.deciding)):
            offers = referee.offers(dealt.round, number)
        if dealt.round.over:
            net = dict(dealt.results)[player.id]
        if number != BANKER:
            spot = dealt.round.spots[number]
            ranking = dealt.ranking(number, table.terms)
            hands = hands_of(dealt.round, number, spot_in(dealt, viewer), asked=asked)
            insurance = spot.insurance or NOTHING
            insurance_net = spot.insurance_net
            if not dealt.round.over:
                pile = Halves(pile - spot.at_stake)
    return SeatView(
        id=player.id,
        name=name_of(table, player),
        pile=pile,
        score=player.net,
        seated=player.id in table.seats,
        next_stake=Counters(0) if player.stake and table.terms.is_final else player.stake,
        in_cup=table.terms.cup is not None,
        usual_stake=stakes.usual(table, player),
        just_refilled=player.just_refilled,
        asked=asked,
        hands=hands,
        insurance=insurance,
        insurance_net=insurance_net,
        net=net,
        ranking=ranking,
        newly_past_allowance=_is_newly_past_allowance(table, player, ranking),
        played_for=played_for,
        offers=offers,
    )


def hands_of(round_: Round, spot: int, viewer: int | None = None, *, asked: bool = False) -> tuple[HandView, ...]:
    """Return a spot's hands as the spot `viewer` sees them. If the spot is asked, mark the hand that is in play."""
    game = referee.game_of(round_.rules)
    in_play = game.hand_in_play(round_, spot) if asked else None
    shown = zip(round_.spots[spot].hands, game.spot_shows(round_, spot, viewer), strict=True)
    return tuple(
        HandView(cards, hand.stake, added(*hand.raises), hand.outcome, hand.net, index == in_play)
        for index, (hand, cards) in enumerate(shown)
    )


def name_of(table: Table, player: Player) -> str:
    """Return a player's name, with something added to tell them apart if another player has the same name."""
    namesake = player.name and any(other.name == player.name and other is not player for other in table.players)
    return told_apart(player.name, player.username, player.id) if namesake else player.name


def spot_in(dealt: SeatedRound | None, someone: int | None) -> int | None:
    """Return someone's spot in a round, or None if there is no round or they are not in it."""
    return dealt.spot_of(someone) if dealt and someone is not None and dealt.includes(someone) else None


def _why_played_for(round_: Round, spot: int) -> Manner | None:
    """Return the manner of a spot's first move that was made for a timeout or an absence, if any was."""
    for decision in round_.decisions:
        if decision.spot == spot and decision.manner in (Manner.TIMEOUT, Manner.ABSENT):
            return decision.manner
    return None


def _is_newly_past_allowance(table: Table, player: Player, ranking: SeatRanking | None) -> bool:
    if not (ranking and ranking.past_allowance):
        return False
    # The round on show is counted in `rounds_past_allowance` only once it has been settled.
    counted_already = 0 if table.in_play else 1
    return player.rounds_past_allowance <= counted_already
