"""Labelled areas in play."""
