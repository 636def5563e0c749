"""The rules, as frozen values and functions: no I/O, no clock and no randomness of their own."""
