"""The database itself: its connections, its file and its backups."""
