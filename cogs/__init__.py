"""This package holds the slash commands, in one extension for each topic."""
