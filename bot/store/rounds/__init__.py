"""This package stores open tables, and the rounds that they have settled."""
