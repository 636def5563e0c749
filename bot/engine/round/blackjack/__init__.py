"""This package is blackjack. It gathers the names that `bot.engine.round.game.Game` asks for."""

from bot.engine.round.blackjack.legal import deciding, fallback, hand_in_play, moves, row, rulings
from bot.engine.round.blackjack.play import claim_the_deal, deal, dealer_shows, play, spot_shows
from bot.engine.round.game import Traits
from bot.engine.rules import OPTIONS

TRAITS = Traits(options=tuple(OPTIONS), stakes_first=True, deal_every=1, advised=True)
