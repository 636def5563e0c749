"""This module has the words about a table that every front end shares."""

from collections.abc import Iterable, Sequence

from bot.engine.amounts import WHOLE, Halves, plain, signed, whole
from bot.engine.cards import FACE_DOWN, Total, is_ace_and_ten, total, value
from bot.engine.round.state import Outcome
from bot.engine.rules import Rules, Variants
from bot.engine.table.state import Stage
from bot.engine.table.terms import MOST_ROUNDS, Limits
from bot.engine.table.view import HandView, SeatView, TableView
from bot.language.phrases import Phrase, Text, either, joined, phrase, plural, term
from bot.words import cup

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_NAMED = {
    Outcome.BLACKJACK: term("hand", "Blackjack"),
    Outcome.CHARLIE: term("hand", "Charlie"),
    Outcome.TWENTY_ONE: term("hand", "21 wins"),
    Outcome.PONTOON: term("hand", "Pontoon"),
    Outcome.TRICK: term("hand", "Five-card trick"),
    Outcome.SURRENDERED: term("hand", "Surrendered"),
    Outcome.DEALER_BLACKJACK: term("hand", "Lost to blackjack"),
    Outcome.DEALER_PONTOON: term("hand", "Lost to pontoon"),
    Outcome.DEALER_TRICK: term("hand", "Lost to trick"),
}
"""These outcomes are told by name, without the totals."""
_FEATS = (Outcome.BLACKJACK, Outcome.CHARLIE, Outcome.PONTOON, Outcome.TRICK)


def is_pontoon(rules: Rules) -> bool:
    """Tell whether the game is pontoon, whose dealer is called the banker."""
    return rules.game == "pontoon"


def dealer_title(rules: Rules) -> Phrase:
    """Return "Dealer" or "Banker", to stand alone as a heading or a name."""
    return term("role", "Banker") if is_pontoon(rules) else term("role", "Dealer")


def dealer_role(rules: Rules) -> Phrase:
    """Return "dealer" or "banker", to stand beside the name of a person who deals."""
    return term("role", "banker") if is_pontoon(rules) else term("role", "dealer")


def deals_next(rules: Rules, name: Text) -> Phrase:
    if is_pontoon(rules):
        return phrase("{name} is banker next.", name=name)
    return phrase("{name} is dealer next.", name=name)


def verdict(hand: HandView, dealer: HandView, rules: Rules) -> Text:
    """Say why a hand won or lost. Until it is decided, give its total, or nothing if it is private or has one card."""
    if hand.outcome is None:
        return _worth(hand.total) if hand.total and len(hand.cards) > 1 else ""
    if hand.outcome in _NAMED:
        return _NAMED[hand.outcome]
    if hand.total is None:  # A private hand is decided only by going bust.
        return term("hand", "Bust")
    mine = hand.total.points
    theirs = dealer.total.points if dealer.total else 0
    match hand.outcome:
        case Outcome.HIGHER:
            return term("hand", "{mine} beats {theirs}", mine=mine, theirs=theirs)
        case Outcome.LOWER:
            return term("hand", "{mine} loses to {theirs}", mine=mine, theirs=theirs)
        case Outcome.DEALER_BUST if is_pontoon(rules):
            return term("hand", "{mine}, banker bust", mine=mine)
        case Outcome.DEALER_BUST:
            return term("hand", "{mine}, dealer bust", mine=mine)
        case Outcome.PUSH:
            return term("hand", "{mine} ties", mine=mine)
        case Outcome.TIE_LOST:
            return term("hand", "{mine}, ties lose", mine=mine)
    return _bust(mine)


def feat(hands: Iterable[HandView]) -> Phrase | None:
    """Name the first of these hands that is a blackjack, Charlie, pontoon or five-card trick, or return None."""
    for hand in hands:
        if hand.outcome and hand.outcome in _FEATS:
            return _NAMED[hand.outcome]
    return None


def mishap(hands: Sequence[HandView]) -> Phrase | None:
    """Say that a seat's only hand went bust or was surrendered. Return None for any other hand, or for several."""
    if len(hands) != 1:
        return None
    match hands[0].outcome:
        case Outcome.BUST:
            return term("hand", "Bust")
        case Outcome.SURRENDERED:
            return _NAMED[Outcome.SURRENDERED]
    return None


def dealer_verdict(hand: HandView, rules: Rules) -> Text:
    """Say what the dealer has: the worth of the cards that show, or of the whole hand once it is turned over."""
    if hand.total is None:
        up = tuple(card for card in hand.cards if card != FACE_DOWN)
        if not up:
            return ""
        return term("card", "Ace") if value(up[0]) == 1 else _worth(total(up))
    if len(hand.cards) == 1:
        return ""
    if is_ace_and_ten(hand.cards):
        return _NAMED[Outcome.PONTOON if is_pontoon(rules) else Outcome.BLACKJACK]
    return _bust(hand.total.points) if hand.total.points > 21 else _worth(hand.total)


def score(rules: Rules, amount: Halves) -> Phrase:
    """Give a score in points, or as a signed number of counters without its unit."""
    return plural("{count} point", "{count} points", whole(amount)) if rules.points else signed(amount)


def final_score(rules: Rules, amount: Halves) -> Phrase:
    """Give a score with its unit. An amount with a half takes the plural of two, as in most languages."""
    if rules.points:
        return score(rules, amount)
    count = abs(amount) // WHOLE if amount % WHOLE == 0 else 2
    return plural("{amount} counter", "{amount} counters", count, amount=signed(amount))


def holdings(rules: Rules, seat: SeatView) -> Phrase:
    """Say what a seat has: its points, its score in a cup, or else its pile."""
    if rules.points:
        return score(rules, seat.score)
    if seat.in_cup:
        return term("counters", "score {amount}", amount=signed(seat.score))
    if seat.just_refilled:
        return term("counters", "fresh pile {amount}", amount=plain(seat.pile))
    return term("counters", "pile {amount}", amount=plain(seat.pile))


def stake(amount: Halves) -> Phrase:
    return term("counters", "stake {amount}", amount=plain(amount))


def stakes(allowed: Limits) -> Phrase:
    return phrase("Stakes {least} to {most}", least=allowed.min_stake, most=allowed.max_stake)


def limits(allowed: Limits) -> Phrase:
    return phrase(
        "Stakes {least} to {most} · pile {pile}", least=allowed.min_stake, most=allowed.max_stake, pile=allowed.pile
    )


def rounds(count: int) -> Phrase:
    return plural("{count} round", "{count} rounds", count)


def decks(count: int) -> Phrase:
    return plural("{count} deck", "{count} decks", count)


def variants(chosen: Variants) -> list[Phrase]:
    """Name each house rule that has been turned on or off, leaving out those that were not set."""
    names = (
        (chosen.soft_17, term("house rule", "dealer hits soft 17"), term("house rule", "dealer stands on soft 17")),
        (chosen.surrender, term("house rule", "surrender"), term("house rule", "no surrender")),
        (chosen.insurance, term("house rule", "insurance"), term("house rule", "no insurance")),
        (chosen.charlie, term("house rule", "Charlie"), term("house rule", "no Charlie")),
    )
    return [on if wanted else off for wanted, on, off in names if wanted is not None]


def progress(view: TableView) -> Text:
    """Say which round is on show, and of how many. Before and after a game that is no cup's, give just its length."""
    if view.terms.cup:
        going_on = view.rounds and view.stage is not Stage.OVER
        return cup.progress(view.terms.cup, view.rounds, view.terms.rounds or 0) if going_on else ""
    if view.stage is Stage.OVER:
        return rounds(view.rounds) if view.rounds else ""
    if not view.rounds:
        return rounds(view.terms.rounds) if view.terms.rounds else ""
    if view.terms.rounds:
        return phrase("round {number} of {rounds}", number=view.rounds, rounds=view.terms.rounds)
    return phrase("last round") if view.in_last_round else phrase("round {number}", number=view.rounds)


def rounds_past_time(view: TableView) -> Phrase:
    """Say how many more rounds a game whose time is up needs, for everyone to have dealt equally."""
    return plural(
        "Time is up. In {count} more round, all will have dealt equally.",
        "Time is up. In {count} more rounds, all will have dealt equally.",
        view.rounds_past_time,
    )


def uneven_deals(view: TableView) -> Phrase | None:
    """Warn that a game's rounds cannot be shared equally among its dealers, and suggest numbers that can.

    Return None if they can be shared, or once the first round is over.
    """
    lap = view.rounds_a_dealer * len(view.seated)  # In this many rounds, everyone has one turn as the dealer.
    planned = view.terms.rounds
    if not lap or not planned or planned % lap == 0:
        return None
    rounds_finished = view.rounds - 1 if view.stage is Stage.ROUND else view.rounds
    if rounds_finished > 0:
        return None
    warning = phrase("Some will deal more often than others.")
    fewer = planned // lap * lap
    fair = [number for number in (fewer, fewer + lap) if 0 < number <= MOST_ROUNDS]
    if not fair:
        return warning
    return joined(" ", warning, phrase("A fair number of rounds: {numbers}.", numbers=either(fair)))


def _worth(worth: Total) -> Text:
    """Give a total, calling it "soft" if it is under 21 with an ace as 11."""
    return term("hand", "soft {total}", total=worth.points) if worth.soft and worth.points < 21 else worth.points


def _bust(points: int) -> Phrase:
    return term("hand", "Bust {total}", total=points)
