"""This package is the terminal front end, which plays the same tables as Discord at one shared keyboard."""
