"""The .atomic file."""
