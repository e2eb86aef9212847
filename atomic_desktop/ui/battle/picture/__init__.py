"""The picture under a map."""
