"""What the bot draws with Pillow. Drawing blocks, so it is done in a thread."""
