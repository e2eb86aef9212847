"""The manual, the command palette and About."""
