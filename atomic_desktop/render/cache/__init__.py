"""Ready-made tiles and scaled pictures."""
