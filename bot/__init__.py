"""Holecard: blackjack for counters, in Discord and in a terminal."""
