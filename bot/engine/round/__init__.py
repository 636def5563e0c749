"""One round of cards, in any game: its state, its referee, its notation, and each game's own rules."""
