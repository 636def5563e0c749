"""This module explains a game's rules. Blackjack's are written from its options, so they cannot differ from play."""

from collections.abc import Iterator

from bot.engine.round.move_names import LABELS
from bot.engine.round.state import Move
from bot.engine.rules import Rules
from bot.language.phrases import Phrase, joined, phrase, plural, term
from bot.words.table import is_pontoon

_AIM = phrase(
    "Get closer to 21 than the dealer without going over. J, Q and K count 10, and an ace 1 or 11. "
    "Hit takes a card and Stand keeps what you have."
)
_PONTOON = {
    term("heading", "Aim"): phrase(
        "Beat the banker without going over 21. J, Q and K count 10, and an ace 1 or 11. Best is a pontoon "
        "(an ace and a ten-value card), then a trick of five cards, then the higher total. The banker wins ties."
    ),
    term("heading", "Staking"): phrase("Look at your first card, then stake. Then everyone gets a second."),
    term("heading", "Moves"): phrase(
        "Twist takes a card for nothing. Stick needs 15 or more. Split two cards of one rank, up to four hands."
    ),
    term("heading", "Buying"): phrase(
        "Buy takes a card and raises your stake: first by one to two times your first stake, later by no more "
        "than the buy before. There is no buying after a twist."
    ),
    term("heading", "Payouts"): phrase(
        "A pontoon or a trick wins 2:1, and anything else 1:1. A banker's pontoon takes double from everyone. "
        "A banker's trick pays pontoons, and takes double from the other hands still in."
    ),
    term("role", "Banker"): phrase(
        "The bot twists to 17. A player who holds the bank chooses freely, and loses it to an unsplit pontoon. "
        "Against a player, your dealt and bought cards are private until the showdown."
    ),
}


def describe(rules: Rules) -> list[tuple[Phrase, Phrase]]:
    """Return a game's rules as a list of headings, each with its text."""
    return list(_PONTOON.items() if is_pontoon(rules) else _blackjack(rules))


def _blackjack(rules: Rules) -> Iterator[tuple[Phrase, Phrase]]:
    """Yield each heading of blackjack's rules with its text. A game for points has no stakes to explain."""
    yield term("heading", "Aim"), _AIM
    yield term("role", "Dealer"), _dealer(rules)
    if rules.points:
        yield term("heading", "Scoring"), joined(" ", *_scoring(rules))
        return
    yield term("heading", "Payouts"), joined(" ", *_payouts(rules))
    yield LABELS[Move.DOUBLE], joined(" ", *_double(rules))
    yield LABELS[Move.SPLIT], joined(" ", *_split(rules))
    if rules.surrender:
        yield LABELS[Move.SURRENDER], phrase("As your first move, give up the hand and get half your stake back.")
    if rules.insurance:
        words = phrase("Against an ace, put down half your stake. It pays 2:1 on a dealer blackjack.")
        yield term("heading", "Insurance"), words


def _dealer(rules: Rules) -> Phrase:
    if rules.dealer_hits_soft_17:
        return phrase("Checks for blackjack first, then draws to 17 and hits a soft 17 (one with an ace as 11).")
    return phrase("Checks for blackjack first, then draws to 17 and stands on a soft 17 (one with an ace as 11).")


def _scoring(rules: Rules) -> Iterator[Phrase]:
    yield phrase(
        "Beat the dealer and you score a point. The dealer scores one for each player beaten. A tie scores nothing."
    )
    if rules.charlie_pays != "off":
        yield phrase("Five cards of 21 or less win at once.")


def _payouts(rules: Rules) -> Iterator[Phrase]:
    odds = rules.blackjack_pays
    yield phrase("A win pays 1:1, and a tie gives your stake back.")
    if rules.blackjack_beats_blackjack:
        yield phrase(
            "A blackjack (an ace and a ten-value card, as dealt) pays {odds}, even against the dealer's.", odds=odds
        )
    else:
        yield phrase(
            "A blackjack (an ace and a ten-value card, as dealt) pays {odds} and ties with the dealer's.", odds=odds
        )
    if rules.twenty_one_wins:
        yield phrase("Any other 21 wins at once.")
    if rules.charlie_pays != "off":
        yield phrase(
            "Five cards of 21 or less are a Charlie, which pays {odds} on the first stake at once.",
            odds=rules.charlie_pays,
        )


def _double(rules: Rules) -> Iterator[Phrase]:
    if rules.double_for_less:
        yield phrase("Add up to your stake again and take exactly one card.")
    else:
        yield phrase("Add your stake again and take exactly one card.")
    if rules.double_any_cards:
        yield phrase("You can on any number of cards.")
    else:
        yield phrase("Only on your first two cards.")
    if rules.double_after_split:
        yield phrase("Split hands can double too.")
    else:
        yield phrase("Split hands cannot double.")


def _split(rules: Rules) -> Iterator[Phrase]:
    if rules.max_hands == 1:
        yield phrase("Not allowed.")
        return
    if rules.split_by == "rank":
        yield phrase("Play two cards of one rank as two hands, each with your stake.")
    else:
        yield phrase("Play two cards of one value as two hands, each with your stake.")
    yield plural("You can hold {count} hand at most.", "You can hold {count} hands at most.", rules.max_hands)
    if not rules.hit_split_aces:
        yield phrase("Split aces get one card each.")
    if rules.max_hands > 2:
        yield phrase("Aces can be split again.") if rules.resplit_aces else phrase("Aces cannot be split again.")
