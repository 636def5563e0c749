"""This package holds all the SQL."""
