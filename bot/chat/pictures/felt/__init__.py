"""This package draws the table as a picture.

Each part is drawn once, as a small image called a sprite, and then pasted. So a move costs little more than encoding.
"""
