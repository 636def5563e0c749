"""Each server's row, from its first use to its deletion."""
