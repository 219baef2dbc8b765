"""Scores the models on a corpus, through the same path that advises the user."""
