"""Offers and lists what was autosaved."""
