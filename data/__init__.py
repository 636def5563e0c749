"""Shipped, read-only files: rule presets and database migrations."""
