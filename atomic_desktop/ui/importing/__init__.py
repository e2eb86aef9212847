"""Bringing in maps that other programs made."""
