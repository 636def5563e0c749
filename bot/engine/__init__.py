"""This package holds the rules as frozen values and functions, with no I/O, clock or randomness of their own."""
