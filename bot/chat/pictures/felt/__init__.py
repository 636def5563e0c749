"""The table as a picture. Its parts are drawn once and then pasted, so a move costs little more than its encoding."""
