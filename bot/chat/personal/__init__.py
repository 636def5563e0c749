"""This package deals with one person's record, preferences and privacy."""
