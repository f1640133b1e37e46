"""Looking after a box: `doctor` finds its faults, and `calibrate` suits it to a voice."""
