"""What the box sounds like: synthesis, the phrase cache, sound effects and mixing."""
