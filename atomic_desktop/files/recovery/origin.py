"""What is recorded beside each recovery copy. Importing this does not import the store."""

from typing import NamedTuple

from atomic_desktop.files.atomic_write import Stamp

AS_OPENED, SAVED = "As opened", "Saved"
"""The labels of two steps, which are part of the format: version 1 marks them in no other way."""


class Origin(NamedTuple):
    """What the encounter was called, and its file as the app last knew it."""

    name: str
    path: str | None = None
    stamp: Stamp | None = None
