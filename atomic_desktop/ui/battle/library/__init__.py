"""The list of characters that a GM keeps between runs."""
