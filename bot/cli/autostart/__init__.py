"""This package has the system start the bot and keep it up, without an administrator's rights."""
