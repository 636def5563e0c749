"""Holecard: blackjack for counters, in Discord and in a terminal."""

__version__ = "2.0.0"
