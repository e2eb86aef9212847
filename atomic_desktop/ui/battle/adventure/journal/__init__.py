"""The Journal tab: its pages, their editor, and what their links do."""
