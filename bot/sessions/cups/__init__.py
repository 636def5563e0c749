"""Running cups."""
