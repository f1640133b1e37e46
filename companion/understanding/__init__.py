"""From what was heard or typed, and what the scene expects, to what was meant. Start at `understand.py`."""
