"""Words about a table that every front end shares."""

from bot.engine.amounts import WHOLE, counted, plain, signed
from bot.engine.cards import FACE_DOWN, is_ace_and_ten, total
from bot.engine.round.state import Move, Outcome
from bot.engine.rules import Rules
from bot.engine.table.state import Stage
from bot.engine.table.view import HandView, SeatView, TableView

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_VERDICTS = {
    Outcome.BLACKJACK: "Blackjack",
    Outcome.CHARLIE: "Charlie",
    Outcome.TWENTY_ONE: "21 wins",
    Outcome.PONTOON: "Pontoon",
    Outcome.TRICK: "Five-card trick",
    Outcome.HIGHER: "{mine} beats {theirs}",
    Outcome.DEALER_BUST: "{mine}, {dealer} bust",
    Outcome.PUSH: "{mine} ties",
    Outcome.LOWER: "{mine} loses to {theirs}",
    Outcome.TIE_LOST: "{mine}, ties lose",
    Outcome.BUST: "Bust {mine}",
    Outcome.SURRENDERED: "Surrendered",
    Outcome.DEALER_BLACKJACK: "Lost to blackjack",
    Outcome.DEALER_PONTOON: "Lost to pontoon",
    Outcome.DEALER_TRICK: "Lost to trick",
}


def move_label(move: Move) -> str:
    return "No insurance" if move is Move.DECLINE else move.capitalize()


def correction(made: Move, best: Move) -> str:
    """Such as "hit, not stand"."""
    return f"{best} for more" if made is best else f"{best}, not {made}"


def verdict(hand: HandView, dealer: HandView, dealer_title: str) -> str:
    """What a hand is worth, or once it is decided why it won or lost."""
    mine, theirs = hand.total, dealer.total
    if hand.outcome is None:
        return str(mine) if mine and len(hand.cards) > 1 else ""
    words = _VERDICTS[hand.outcome]
    return words.format(mine=mine.points if mine else "", theirs=theirs and theirs.points, dealer=dealer_title).strip()


def dealer_verdict(hand: HandView, rules: Rules) -> str:
    """What the dealer shows."""
    if hand.total is None:
        up = tuple(card for card in hand.cards if card != FACE_DOWN)
        return "" if not up else "Ace" if up[0][0] == "A" else str(total(up))
    if len(hand.cards) == 1:
        return ""
    if is_ace_and_ten(hand.cards):
        return rules.game.capitalize()  # Both games are named after this hand.
    return f"Bust {hand.total}" if hand.total.points > 21 else str(hand.total)


def score(rules: Rules, halves: int) -> str:
    return counted(halves // WHOLE, "point") if rules.points else signed(halves)


def holdings(rules: Rules, seat: SeatView) -> str:
    if rules.points:
        return score(rules, seat.score)
    return f"{'fresh pile' if seat.just_refilled else 'pile'} {plain(seat.pile)}"


def progress(view: TableView) -> str:
    """Which round is on show, and of how many."""
    if view.stage is Stage.OVER or not view.rounds:
        planned = view.rounds if view.stage is Stage.OVER else view.terms.rounds
        return counted(planned, "round") if planned else ""
    if view.terms.rounds:
        return f"round {view.rounds} of {view.terms.rounds}"
    return "last round" if view.in_last_round else f"round {view.rounds}"
