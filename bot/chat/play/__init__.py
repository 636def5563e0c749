"""This package takes requests to their tables, and keeps the tables' messages current."""
