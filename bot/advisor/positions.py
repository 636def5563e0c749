"""This module builds a position from a table's view, a round or cards alone. The engine says what is legal."""

from collections import Counter
from dataclasses import replace

from bot.advisor.advice import Position
from bot.engine.amounts import WHOLE, whole
from bot.engine.cards import Card, Cards, total, value
from bot.engine.refusal import Refused
from bot.engine.round import referee
from bot.engine.round.state import Hand, Phase, Round, Spot
from bot.engine.rules import Rules
from bot.engine.shoe import Shoe
from bot.engine.table.view import SeatView, TableView
from bot.language.phrases import phrase


def check_advised(rules: Rules) -> None:
    """Refuse a game that the advisor does not know."""
    if not referee.game_of(rules).TRAITS.advised:
        raise Refused(phrase("Odds and strategy are for blackjack, and {rules} is another game.", rules=rules.called))


def at_table(view: TableView, seat: SeatView) -> Position:
    """Return the position of a seat's hand in play, or of its first hand if none is in play."""
    hand = next((hand for hand in seat.hands if hand.in_play), seat.hands[0])
    up = view.dealer_shows.cards[0]
    rules = replace(view.terms.rules, decks=view.decks)
    return Position(rules, hand.cards, up, seat.offers, whole(hand.stake), len(seat.hands) - 1)


def in_round(round_: Round, spot: int) -> Position:
    """Return the position of the hand that a spot is playing in a round."""
    hands = round_.spots[spot].hands
    hand = hands[referee.game_of(round_.rules).hand_in_play(round_, spot)]
    offers = referee.offers(round_, spot)
    return Position(round_.rules, hand.cards, round_.dealer[0], offers, whole(hand.stake), len(hands) - 1)


def of_cards(rules: Rules, cards: Cards, up: Card) -> Position:
    """Return the position of a lone player's unsplit hand after the peek. Refuse a hand that cannot be played."""
    decks = rules.decks_for(1)
    for pips, count in Counter(map(value, (*cards, up))).items():
        if count > (16 if pips == 10 else 4) * decks:
            raise Refused("That is more cards of one value than the shoe holds: check the hand.")
    if len(cards) < 2:
        raise Refused("A hand has at least two cards: write them as in 8,8.")
    if total(cards).points >= 21 or (len(cards) >= 5 and rules.charlie_pays != "off"):
        raise Refused("That hand has no move left, being 21, bust or a Charlie: choose one that is still in play.")
    spot = Spot((Hand(cards, WHOLE),))
    round_ = Round(rules, Shoe(), (spot,), dealer=(up,), phase=Phase.PLAY)
    return in_round(round_, 0)
