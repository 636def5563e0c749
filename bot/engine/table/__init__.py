"""This package runs a game of many rounds: its seats, stakes, turns and deadlines, and the view for a front end."""
