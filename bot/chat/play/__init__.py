"""Taking requests to their tables, and keeping the tables' messages current."""
