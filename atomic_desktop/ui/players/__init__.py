"""The players' screen. It is handed the players' view, and never sees an encounter."""

NAME = "players’ screen"
"""Finds a window's `PlayersScreen` without importing it."""
