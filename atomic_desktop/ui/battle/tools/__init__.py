"""Tools turn gestures on the map into commands."""
