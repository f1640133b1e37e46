"""Hosting Pass the Bomb."""
