"""A game of many rounds: seats, stakes, turns and deadlines, and the view that a front end is given."""
