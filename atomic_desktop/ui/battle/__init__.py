"""The workspace for Atomic encounters."""
