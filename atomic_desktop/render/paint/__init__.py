"""Colours, icons and shapes that all drawing shares."""
