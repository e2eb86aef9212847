"""The small dialogs of Play."""
