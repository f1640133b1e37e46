"""What counts as a word, and as a good one. Pure, but for reading its own data files."""
