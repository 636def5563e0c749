"""Open tables, and the rounds that they have settled."""
