"""What every game shares: the match, its people and its house rules."""
