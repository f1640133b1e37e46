"""From power-on to the start of a game, and back again."""
