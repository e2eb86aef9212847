"""Edits to a map. Each takes a Board and returns another, which shares what did not change."""


class EditError(ValueError):
    """The edit would go past a limit. The message names it."""
