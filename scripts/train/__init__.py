"""Trains the ear's network. docs/training.md describes it."""
