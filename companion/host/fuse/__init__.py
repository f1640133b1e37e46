"""The timed round, and all that goes with it, for any prompt. A game that uses it subclasses `FuseMatch`."""
