"""This package plays a round of cards. It holds the round's state, referee and notation, and each game's rules."""
