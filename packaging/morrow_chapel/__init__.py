"""The parts of the example adventure, Under Morrow Chapel."""
