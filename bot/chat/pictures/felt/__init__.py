"""The table as a picture. Its parts are drawn once and then pasted, so that a move costs little more than a JPEG."""
