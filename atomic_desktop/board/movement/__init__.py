"""Paths, pushes and teleports."""
