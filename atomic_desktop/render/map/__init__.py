"""Drawing a board and its fog."""
