"""Blackjack, as the names that `bot.engine.game.Game` asks for."""

from bot.engine.blackjack.legal import deciding, fallback, hand_in_play, row, rulings
from bot.engine.blackjack.play import claim_the_deal, deal, dealer_shows, play, spot_shows
from bot.engine.blackjack.rulebook import describe
from bot.engine.game import Traits
from bot.engine.rules import OPTIONS

TRAITS = Traits(
    dealer="dealer", raised="doubled", options=tuple(OPTIONS), stakes_first=True, deal_every=1, advised=True
)

__all__ = [
    "TRAITS",
    "claim_the_deal",
    "deal",
    "dealer_shows",
    "deciding",
    "describe",
    "fallback",
    "hand_in_play",
    "play",
    "row",
    "rulings",
    "spot_shows",
]
