"""Having the system start the bot and keep it up, with no administrator rights."""
