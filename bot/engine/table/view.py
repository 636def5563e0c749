"""What a front end is given of a table: no shoe, no seed, and no card that its viewer may not see."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from msgspec import Struct

from bot.engine.amounts import NOTHING, Counters, Halves, added
from bot.engine.cards import FACE_DOWN, Cards, Total, total
from bot.engine.names import told_apart
from bot.engine.round import referee
from bot.engine.round.game import Traits
from bot.engine.round.state import BANKER, Manner, Move, Offer, Outcome, Phase, Round
from bot.engine.rules import MOST_SEATS, Rules
from bot.engine.shoe import fingerprint
from bot.engine.table.commands import Version
from bot.engine.table.state import Player, SeatedRound, SeatRanking, Stage, Table
from bot.engine.table.terms import Terms, played_enough_of_a_final


class HandView(Struct, frozen=True):
    cards: Cards
    stake: Halves = NOTHING
    raised: Halves = NOTHING
    outcome: Outcome | None = None
    net: Halves = NOTHING
    in_play: bool = False

    @property
    def total(self) -> Total | None:
        return None if FACE_DOWN in self.cards else total(self.cards)

    @property
    def at_stake(self) -> Halves:
        return added(self.stake, self.raised)


class SeatView(Struct, frozen=True):
    id: int
    name: str
    pile: Halves
    """Less whatever is at stake."""
    score: Halves
    seated: bool
    next_stake: Counters | None
    """0 for someone who is ready, where there is no amount to show."""
    in_cup: bool
    """If so, their score is what matters, and not their pile."""
    usual_stake: Counters
    just_refilled: bool
    asked: bool
    hands: tuple[HandView, ...]
    insurance: Halves
    insurance_net: Halves
    net: Halves
    """This round's, once it is over."""
    ranking: SeatRanking | None
    newly_past_allowance: bool
    played_for: Manner | None
    """Why the table made moves of theirs in this round, if it did."""
    offers: Mapping[Move, Offer]
    """Empty unless they are asked or are the viewer waiting for their turn, and the viewer may see their cards."""


class Holdings(NamedTuple):
    rules: Rules
    pile: Halves | None
    """A cup has none."""
    score: Halves


class Standing(NamedTuple):
    rank: int
    id: int
    name: str
    score: Halves
    absent: bool = False
    """They have missed too much of a final to win it."""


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
    """The person who dealt the round on show."""
    seats: tuple[SeatView, ...]
    """Those in the round from the dealer's left, then the others who are seated."""
    moves: tuple[Move, ...]
    """The moves to put on offer."""
    all_moves: tuple[Move, ...]
    """Those that any hand might have now."""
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
    """How many are still to be dealt in a game whose time is up, so that all will have dealt equally."""
    in_last_round: bool
    called_off: bool
    nudged: bool
    fingerprint: str
    """Of the round in play, or else of the next."""
    lost_seats: tuple[str, ...]
    """Of those who were away."""
    standings: tuple[Standing, ...]
    """Of a game that is over, or of a final."""
    bot_score: Halves
    sharpest: tuple[str, ...]
    sharpest_accuracy: float

    @property
    def own(self) -> bool:
        """Whether it is someone's own table."""
        return self.terms.solo

    @property
    def stakes_open(self) -> bool:
        """Whether a stake, rather than just saying so, is what gets someone into the next round."""
        return self.traits.stakes_first and not self.terms.rules.points

    @property
    def dealer_shows(self) -> HandView:
        """An empty hand before the first deal."""
        return self.dealer_hand or HandView(())

    @property
    def people(self) -> tuple[SeatView, ...]:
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
    """The table as `viewer` sees it, or with no viewer as everyone does."""
    rules, dealt, in_play, asked = table.terms.rules, table.dealt, table.in_play, table.asked
    game = referee.game_of(rules)
    hides_cards = table.hides_cards
    playing, dealer = (dealt.players, dealt.dealer) if dealt else ((), None)
    others = [seat for seat in table.seats if seat not in playing and seat != dealer]
    people = {
        someone: _seat(table, table.player(someone), viewer, someone in asked, secret=hides_cards and someone != viewer)
        for someone in (*playing, *others, *([] if dealer is None else [dealer]))
    }
    if in_play is None:
        moves: Iterable[Move] = ()
    elif viewer is None and (hides_cards or (table.together and not table.alone)):
        moves = game.row(in_play.round)
    else:
        whose = asked if viewer is None else [viewer] if viewer in asked else []
        moves = [move for move in game.row(in_play.round) if any(move in people[someone].offers for someone in whose)]
    return TableView(
        version=Version(table.id, table.version),
        terms=table.terms,
        traits=game.TRAITS,
        stage=table.stage,
        phase=dealt.round.phase if dealt else None,
        rounds=table.rounds,
        decks=in_play.round.shoe.decks if in_play else rules.decks_for(len(table.seats)),
        dealer_hand=HandView(game.dealer_shows(dealt.round, _spot(dealt, viewer))) if dealt else None,
        dealer=None if dealer is None else people[dealer],
        seats=tuple(seat for someone, seat in people.items() if someone != dealer),
        moves=tuple(moves),
        all_moves=game.row(in_play.round) if in_play else (),
        hides_cards=hides_cards,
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
        lost_seats=tuple(_name(table, player) for player in table.players if player.lost_seat),
        standings=standings(table) if table.stage is Stage.OVER or table.terms.is_final else (),
        bot_score=table.bot_net,
        sharpest=tuple(_name(table, table.player(someone)) for someone in table.sharpest),
        sharpest_accuracy=table.sharpest_accuracy,
    )


def holdings(table: Table, someone: int) -> Holdings | None:
    """What a game that is going on holds for someone, seated or not."""
    player = table.find(someone)
    if player is None or table.stage is Stage.OVER:
        return None
    seat = _seat(table, player, None, asked=False, secret=True)
    return Holdings(table.terms.rules, None if table.terms.cup else seat.pile, seat.score)


def hands_of(round_: Round, spot: int, viewer: int | None = None, *, asked: bool = False) -> tuple[HandView, ...]:
    game = referee.game_of(round_.rules)
    in_play = game.hand_in_play(round_, spot) if asked else None
    shown = zip(round_.spots[spot].hands, game.spot_shows(round_, spot, viewer), strict=True)
    return tuple(
        HandView(cards, hand.stake, added(*hand.raises), hand.outcome, hand.net, index == in_play)
        for index, (hand, cards) in enumerate(shown)
    )


def _seat(table: Table, player: Player, viewer: int | None, asked: bool, *, secret: bool) -> SeatView:
    dealt, pile = table.dealt, table.pile(player)
    number = _spot(dealt, player.id)
    hands: tuple[HandView, ...] = ()
    offers: Mapping[Move, Offer] = {}
    insurance = insurance_net = net = NOTHING
    played_for = ranking = None
    if dealt and number is not None:
        manners = (decision.manner for decision in dealt.round.decisions if decision.spot == number)
        played_for = next((manner for manner in manners if manner in (Manner.TIMEOUT, Manner.ABSENT)), None)
        if not secret and (asked or (player.id == viewer and viewer in table.deciding)):
            offers = referee.offers(dealt.round, number)
        if dealt.round.over:
            net = dict(dealt.results)[player.id]
        if number != BANKER:
            spot, ranking = dealt.round.spots[number], dealt.ranking(number, table.terms)
            hands = hands_of(dealt.round, number, _spot(dealt, viewer), asked=asked)
            insurance, insurance_net = spot.insurance or NOTHING, spot.insurance_net
            pile = pile if dealt.round.over else Halves(pile - spot.at_stake)
    return SeatView(
        id=player.id,
        name=_name(table, player),
        pile=pile,
        score=player.net,
        seated=player.id in table.seats,
        next_stake=Counters(0) if player.stake and table.terms.is_final else player.stake,
        in_cup=table.terms.cup is not None,
        usual_stake=table.usual_stake(player),
        just_refilled=player.just_refilled,
        asked=asked,
        hands=hands,
        insurance=insurance,
        insurance_net=insurance_net,
        net=net,
        ranking=ranking,
        newly_past_allowance=bool(ranking and ranking.past_allowance)
        and player.rounds_past_allowance <= (not table.in_play),
        played_for=played_for,
        offers=offers,
    )


def _name(table: Table, player: Player) -> str:
    namesake = player.name and any(other.name == player.name and other is not player for other in table.players)
    return told_apart(player.name, player.username, player.id) if namesake else player.name


def _spot(dealt: SeatedRound | None, someone: int | None) -> int | None:
    return dealt.spot_of(someone) if dealt and someone is not None and dealt.includes(someone) else None


def standings(table: Table) -> tuple[Standing, ...]:
    """Everyone who has played, best first. Equal scores share a rank, unless a cup's heats have put them in order."""
    cup = table.terms.cup
    played = [player for player in table.players if (not player.withdrawn if cup else player.rounds)]

    def order(player: Player) -> tuple[bool, int]:
        hands = table.rounds if table.stage is Stage.OVER else table.terms.rounds or 0
        absent = not played_enough_of_a_final(player.missed_hands, hands)
        return absent, -player.net

    ranks: dict[tuple[bool, int], int] = {}
    found = []
    for position, player in enumerate(sorted(played, key=order), 1):
        rank = position if cup and cup.has_heats else ranks.setdefault(order(player), position)
        absent, _ = order(player)
        found.append(Standing(rank, player.id, _name(table, player), player.net, absent))
    return tuple(found)
