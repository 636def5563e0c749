"""The bot's account, and staying connected to Discord."""
