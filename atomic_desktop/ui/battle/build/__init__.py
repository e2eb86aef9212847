"""Build mode: the map editor."""
