"""Slash commands, one extension a topic."""
