"""The list of scenes, and travel between them."""
