"""This package works out exact odds for blackjack from the rules, a hand and the dealer's up card.

It is never given the shoe or the hole card. In its arrays a card is an index, which is the card's value less one:
0 is an ace, and 9 is any ten-value card. The peek is the dealer's check for blackjack before anyone plays.
"""
