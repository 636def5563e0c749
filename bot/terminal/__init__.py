"""The terminal front end: the same tables, at one shared keyboard."""
