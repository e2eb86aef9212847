"""Distance and line of effect."""
