"""This package keeps the open tables. Each takes one change at a time, which is saved before anyone sees it."""
