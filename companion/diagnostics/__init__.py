"""Looking after a box: `doctor` finds its faults, `report` measures it, and `calibrate` suits it to a voice."""
