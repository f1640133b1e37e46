"""Everything that the box says."""
