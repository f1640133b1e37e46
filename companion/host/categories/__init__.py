"""Hosting Categories."""
