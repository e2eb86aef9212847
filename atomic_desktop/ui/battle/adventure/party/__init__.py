"""The Party tab, the group check, the level-up and the way to the next adventure."""
