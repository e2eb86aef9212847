"""Making and correcting a roll."""
