"""Aiming an attack, and its card."""
