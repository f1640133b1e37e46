"""The people, their saved games and their records, and the store that keeps them."""
