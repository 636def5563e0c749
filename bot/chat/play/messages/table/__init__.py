"""The table's message, in its three looks: `felt`, `compact` and `spoken`."""
