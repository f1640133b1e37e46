"""Each game's rules as a pure state machine: no clock, randomness, I/O or English.

A game is a frozen value, and a move is a method that returns the next one. A move that the rules do
not allow returns the same game, so `after is before` means "nothing happened".
"""
