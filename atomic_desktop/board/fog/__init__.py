"""Vision, light, and the map as the players know it."""
