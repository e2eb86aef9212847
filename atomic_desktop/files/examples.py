"""The encounters that come with the app."""

from pathlib import Path

from atomic_desktop import resources
from atomic_desktop.files.encounter_file import SUFFIX

_FIRST = "The Broken Bridge"


def examples() -> list[Path]:
    """The one to start with comes first."""
    found = Path(resources.__file__).with_name("examples").glob(f"*{SUFFIX}")
    return sorted(found, key=lambda path: (path.stem != _FIRST, path.stem))
