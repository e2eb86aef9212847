"""Copies of every step, kept apart from the GM's own files."""
