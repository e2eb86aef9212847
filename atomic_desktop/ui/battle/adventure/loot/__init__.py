"""Chests, the fallen and the stash: the view that hands things out, and the ways to it."""
