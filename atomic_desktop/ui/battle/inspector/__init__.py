"""The selected token, and the editors of its sheet."""
