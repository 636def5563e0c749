"""Holecard: blackjack for counters, in Discord and in a terminal."""

__version__ = "3.0.0"
