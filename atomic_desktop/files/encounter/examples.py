"""The encounters that come with the app."""

from pathlib import Path

from atomic_desktop.files.encounter.archive import SUFFIX
from atomic_desktop.files.resources import shipped

_FIRST = "The Broken Bridge"


def examples() -> list[Path]:
    """The examples' paths, with the one to start with first."""
    found = (shipped("resources") / "examples").glob(f"*{SUFFIX}")
    return sorted(found, key=lambda path: (path.stem != _FIRST, path.stem))
