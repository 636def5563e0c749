"""Cups, running and ended."""
