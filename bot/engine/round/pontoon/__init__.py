"""This package is Pontoon. It gathers the names that `bot.engine.round.game.Game` asks for."""

from bot.engine.round.game import Traits
from bot.engine.round.pontoon.legal import deciding, fallback, hand_in_play, moves, row, rulings
from bot.engine.round.pontoon.play import claim_the_deal, deal, dealer_shows, play, spot_shows
from bot.engine.round.state import Move

TRAITS = Traits(
    options=("decks",),
    stakes_first=False,
    deal_every=None,
    advised=False,
    private_hands=True,
    synonyms={Move.HIT: Move.TWIST, Move.STAND: Move.STICK},
)
