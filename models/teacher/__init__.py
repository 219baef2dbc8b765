"""BOND's teacher: a language model reads the talk, and a fitted head scores the orderings."""
