"""Widgets that both games use."""
