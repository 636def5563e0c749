"""This package builds a table's message in its three looks, whose modules are `felt`, `compact` and `spoken`."""
