"""The button, buzzer and light, and the keyboard that stands in for them."""
