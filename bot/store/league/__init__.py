"""Weeks, boards and champions."""
