"""The best move now, by expected value over the rest of the game."""
