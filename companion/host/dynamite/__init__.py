"""Hosting Dynamite."""
