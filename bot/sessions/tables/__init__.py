"""Open tables: one command at a time, saved before it is seen."""
