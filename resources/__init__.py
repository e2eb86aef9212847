"""Example encounters and characters that ship with the app."""
