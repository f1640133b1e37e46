"""The edges: the sound card, the button and buzzer, the screens, and the terminal."""
