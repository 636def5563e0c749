"""Blackjack's rules in a player's words, written from the options so that they cannot differ from the play."""

from bot.engine.rules import Rules


def describe(rules: Rules) -> list[tuple[str, str]]:
    sections = [
        (
            "Aim",
            "Get closer to 21 than the dealer without going over. J, Q and K count 10, and an ace 1 or 11. "
            "Hit takes a card and Stand keeps what you have.",
        ),
        (
            "Dealer",
            "Checks for blackjack first, then draws to 17 and "
            f"{'hits' if rules.dealer_hits_soft_17 else 'stands on'} a soft 17 (one with an ace as 11).",
        ),
        ("Scoring", _scoring(rules)) if rules.points else ("Payouts", _payouts(rules)),
    ]
    if rules.points:
        return sections
    sections += [("Double", _double(rules)), ("Split", _split(rules))]
    if rules.surrender:
        sections.append(("Surrender", "As your first move, give up the hand and get half your stake back."))
    if rules.insurance:
        sections.append(("Insurance", "Against an ace, put down half your stake. It pays 2:1 on a dealer blackjack."))
    return sections


def _scoring(rules: Rules) -> str:
    text = "Beat the dealer and you score a point. The dealer scores one for each player beaten. A tie scores nothing."
    return text + (" Five cards of 21 or less win at once." if rules.charlie_pays != "off" else "")


def _payouts(rules: Rules) -> str:
    text = (
        "A win pays 1:1, and a tie gives your stake back. "
        f"A blackjack (an ace and a ten-value card, as dealt) pays {rules.blackjack_pays}"
        f"{', even against' if rules.blackjack_beats_blackjack else ' and ties with'} the dealer's."
    )
    if rules.twenty_one_wins:
        text += " Any other 21 wins at once."
    if rules.charlie_pays != "off":
        text += f" Five cards of 21 or less are a Charlie, which pays {rules.charlie_pays} on the first stake at once."
    return text


def _double(rules: Rules) -> str:
    return (
        f"Add {'up to ' if rules.double_for_less else ''}your stake again and take exactly one card, "
        f"on {'any number of' if rules.double_any_cards else 'two'} cards"
        f"{', after a split too' if rules.double_after_split else ', but not after a split'}."
    )


def _split(rules: Rules) -> str:
    if rules.max_hands == 1:
        return "Not allowed."
    text = f"Play two cards of one {rules.split_by} as two hands, each with your stake"
    text += f", up to {rules.max_hands} hands." if rules.max_hands > 2 else ", once."
    if not rules.hit_split_aces:
        text += " Split aces get one card each."
    if rules.max_hands > 2:
        text += f" Aces can{'' if rules.resplit_aces else 'not'} be split again."
    return text
