"""The conversation: inputs become moves, and moves become lines and cues. Pure; start at host.py."""
