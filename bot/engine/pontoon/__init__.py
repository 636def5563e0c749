"""Pontoon, as the names that `bot.engine.game.Game` asks for."""

from bot.engine.game import Traits
from bot.engine.pontoon.legal import deciding, fallback, hand_in_play, row, rulings
from bot.engine.pontoon.play import claim_the_deal, deal, dealer_shows, play, spot_shows
from bot.engine.pontoon.rulebook import describe
from bot.engine.round import Move

TRAITS = Traits(
    dealer="banker",
    raised="bought",
    options=("decks",),
    stakes_first=False,
    deal_every=None,
    advised=False,
    private_hands=True,
    synonyms={Move.HIT: Move.TWIST, Move.STAND: Move.STICK},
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
