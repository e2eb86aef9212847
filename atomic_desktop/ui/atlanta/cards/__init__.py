"""The cards of characters, opponents and aspects."""
