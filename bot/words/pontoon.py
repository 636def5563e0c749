"""Pontoon's rules in a player's words."""

from bot.phrases import phrase, term

SECTIONS = {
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
