"""Battle maps and combat for a Game Master at the table."""
