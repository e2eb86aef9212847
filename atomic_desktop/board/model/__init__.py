"""What a map is made of."""
