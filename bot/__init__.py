"""Holecard: blackjack for counters, in Discord and in a terminal."""

__version__ = "1.0.0"
