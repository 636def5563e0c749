"""What the bot draws with Pillow. Drawing blocks, so it is imported late and done in a thread."""
