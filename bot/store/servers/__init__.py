"""This package stores each server's row, from its first use to its deletion."""
