"""What the bot says, a file to a message. Each is a function of data, and is in no language yet."""
