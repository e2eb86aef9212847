"""Handouts made from the journal, and the recap of the last evening."""
