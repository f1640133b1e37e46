"""What the box sounds like: synthesis, the cache of sentences, and live speech."""
