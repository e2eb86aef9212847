"""The order dock."""
