"""This package shows cups in Discord, and takes people's requests to them."""
