"""This package runs cups, from the call for entrants to the end of the final."""
