"""This package draws the bot's pictures with Pillow."""
