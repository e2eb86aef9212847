"""Autosaving, and offering what was autosaved."""
