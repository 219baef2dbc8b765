"""BOND's student: a small language model that states a belief, then moves on it."""
