"""One person's record, preferences and privacy."""
