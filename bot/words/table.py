"""Words about a table that every front end shares."""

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
_FEATS = (Outcome.BLACKJACK, Outcome.CHARLIE, Outcome.PONTOON, Outcome.TRICK)


def is_pontoon(rules: Rules) -> bool:
    """Its dealer is called the banker."""
    return rules.game == "pontoon"


def dealer_title(rules: Rules) -> Phrase:
    return term("role", "Banker") if is_pontoon(rules) else term("role", "Dealer")


def dealer_role(rules: Rules) -> Phrase:
    """To stand beside the name of a person who deals."""
    return term("role", "banker") if is_pontoon(rules) else term("role", "dealer")


def deals_next(rules: Rules, name: Text) -> Phrase:
    if is_pontoon(rules):
        return phrase("{name} is banker next.", name=name)
    return phrase("{name} is dealer next.", name=name)


def verdict(hand: HandView, dealer: HandView, rules: Rules) -> Text:
    """What a hand is worth, or once it is decided why it won or lost."""
    if hand.outcome is None:
        return _worth(hand.total) if hand.total and len(hand.cards) > 1 else ""
    if hand.outcome in _NAMED:
        return _NAMED[hand.outcome]
    if hand.total is None:  # A private hand is decided only by going bust.
        return term("hand", "Bust")
    mine, theirs = hand.total.points, dealer.total.points if dealer.total else 0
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
    """The name of a hand among these that is worth a cheer."""
    return next((_NAMED[hand.outcome] for hand in hands if hand.outcome and hand.outcome in _FEATS), None)


def mishap(hands: Sequence[HandView]) -> Phrase | None:
    """Why an only hand lost before the dealer played."""
    names = {Outcome.BUST: term("hand", "Bust"), Outcome.SURRENDERED: _NAMED[Outcome.SURRENDERED]}
    return names.get(hands[0].outcome) if len(hands) == 1 and hands[0].outcome else None


def dealer_verdict(hand: HandView, rules: Rules) -> Text:
    """What the dealer shows."""
    if hand.total is None:
        up = tuple(card for card in hand.cards if card != FACE_DOWN)
        return "" if not up else term("card", "Ace") if value(up[0]) == 1 else _worth(total(up))
    if len(hand.cards) == 1:
        return ""
    if is_ace_and_ten(hand.cards):
        return _NAMED[Outcome.PONTOON if is_pontoon(rules) else Outcome.BLACKJACK]
    return _bust(hand.total.points) if hand.total.points > 21 else _worth(hand.total)


def score(rules: Rules, amount: Halves) -> Phrase:
    return plural("{count} point", "{count} points", whole(amount)) if rules.points else signed(amount)


def final_score(rules: Rules, amount: Halves) -> Phrase:
    """With its unit. An amount with a half takes the plural of two, as in most languages."""
    if rules.points:
        return score(rules, amount)
    count = abs(amount) // WHOLE if amount % WHOLE == 0 else 2
    return plural("{amount} counter", "{amount} counters", count, amount=signed(amount))


def holdings(rules: Rules, seat: SeatView) -> Phrase:
    if rules.points:
        return score(rules, seat.score)
    if seat.in_cup:
        return term("counters", "score {amount}", amount=signed(seat.score))
    if seat.just_refilled:
        return term("counters", "fresh pile {amount}", amount=plain(seat.pile))
    return term("counters", "pile {amount}", amount=plain(seat.pile))


def stake(amount: Halves) -> Phrase:
    return term("counters", "stake {amount}", amount=plain(amount))


def stakes(of: Limits) -> Phrase:
    return phrase("Stakes {least} to {most}", least=of.min_stake, most=of.max_stake)


def limits(of: Limits) -> Phrase:
    return phrase("Stakes {least} to {most} · pile {pile}", least=of.min_stake, most=of.max_stake, pile=of.pile)


def rounds(count: int) -> Phrase:
    return plural("{count} round", "{count} rounds", count)


def decks(count: int) -> Phrase:
    return plural("{count} deck", "{count} decks", count)


def variants(chosen: Variants) -> list[Phrase]:
    names = (
        (chosen.soft_17, term("house rule", "dealer hits soft 17"), term("house rule", "dealer stands on soft 17")),
        (chosen.surrender, term("house rule", "surrender"), term("house rule", "no surrender")),
        (chosen.insurance, term("house rule", "insurance"), term("house rule", "no insurance")),
        (chosen.charlie, term("house rule", "Charlie"), term("house rule", "no Charlie")),
    )
    return [on if wanted else off for wanted, on, off in names if wanted is not None]


def progress(view: TableView) -> Text:
    """Which round is on show, and of how many."""
    if view.terms.cup:
        going_on = view.rounds and view.stage is not Stage.OVER
        return cup.progress(view.terms.cup, view.rounds, view.terms.rounds or 0) if going_on else ""
    if view.stage is Stage.OVER or not view.rounds:
        planned = view.rounds if view.stage is Stage.OVER else view.terms.rounds
        return rounds(planned) if planned else ""
    if view.terms.rounds:
        return phrase("round {number} of {rounds}", number=view.rounds, rounds=view.terms.rounds)
    return phrase("last round") if view.in_last_round else phrase("round {number}", number=view.rounds)


def rounds_past_time(view: TableView) -> Phrase:
    return plural(
        "Time is up. In {count} more round, all will have dealt equally.",
        "Time is up. In {count} more rounds, all will have dealt equally.",
        view.rounds_past_time,
    )


def uneven_deals(view: TableView) -> Phrase | None:
    """At the start of a game whose rounds cannot be shared out among its dealers."""
    lap, planned = view.rounds_a_dealer * len(view.seated), view.terms.rounds
    if not (lap and planned and planned % lap) or view.rounds > (view.stage is Stage.ROUND):
        return None
    even = [number for number in (planned // lap * lap, (planned // lap + 1) * lap) if 0 < number <= MOST_ROUNDS]
    return joined(
        " ",
        phrase("Some will deal more often than others."),
        bool(even) and phrase("A fair number of rounds: {numbers}.", numbers=either(even)),
    )


def _worth(worth: Total) -> Text:
    return term("hand", "soft {total}", total=worth.points) if worth.soft and worth.points < 21 else worth.points


def _bust(points: int) -> Phrase:
    return term("hand", "Bust {total}", total=points)
