"""Maps that other programs made."""
