"""The players' screen. It is handed the players' view, and never sees an encounter."""

NAME = "players’ screen"
"""The object name by which a window's `PlayersScreen` is found without importing the class."""
