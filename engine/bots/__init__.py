"""Practice opponents. Code decides each move; the voice only phrases it."""
