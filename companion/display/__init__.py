"""The game in text: the terminal, `--events` and the service's log."""
