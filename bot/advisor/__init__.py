"""Exact odds for blackjack, from the rules, a hand and the up card. It is never given the shoe or the hole card.

In the arrays here a card is its value less one: 0 is an ace, and 9 any ten-value card.
"""
