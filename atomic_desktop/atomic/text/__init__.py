"""Tokens, effects and the log in words."""
