"""Suggested turns and the forecast, in the battle workspace."""
