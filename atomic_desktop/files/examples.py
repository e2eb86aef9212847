"""The encounters that come with the app."""

from importlib import import_module
from pathlib import Path

from atomic_desktop.files.encounter_file import SUFFIX

_FIRST = "The Broken Bridge"


def examples() -> list[Path]:
    """The one to start with comes first."""
    resources = import_module("atomic_desktop.resources").__path__[0]
    found = Path(resources, "examples").glob(f"*{SUFFIX}")
    return sorted(found, key=lambda path: (path.stem != _FIRST, path.stem))
