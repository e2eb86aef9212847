"""Where the files that come with the app lie: in a checkout, a wheel or a frozen build."""

from importlib import import_module
from pathlib import Path
from typing import Literal


def shipped(folder: Literal["resources", "docs"]) -> Path:
    return Path(import_module(f"atomic_desktop.{folder}").__path__[0])
