"""This package stores the league: its days, weeks and months, their boards and their champions."""
