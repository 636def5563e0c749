"""This package looks after the bot's account, and keeps the bot connected to Discord."""
