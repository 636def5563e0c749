"""What the bot draws with Pillow."""
