"""Saved games: the store, what can be rescued from a damaged one, and the records that they add up to."""
