"""Markers that carry a Power: traps, and the areas that Powers leave behind."""
