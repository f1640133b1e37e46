"""Live play: the one loop that owns the game, and the wiring of real devices to it."""
