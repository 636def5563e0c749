"""Keeping the messages of open tables current."""
