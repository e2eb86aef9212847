"""What the party sees, has explored and is told."""
