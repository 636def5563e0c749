"""This package looks after the database itself: its connections, its file and its backups."""
