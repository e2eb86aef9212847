"""The files that were opened or saved last."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from atomic_desktop.ui.user_data.settings import settings

MOST = 10


def recent_files() -> list[Path]:
    """The recent files, unchecked: a network drive can be slow to say whether one exists."""
    paths = [Path(name) for name in settings.texts("recent") if "\0" not in name]
    return [path for path in paths if path.is_absolute()]


def remember(path: Path) -> None:
    path = Path(os.path.normpath(path.absolute()))
    others = [each for each in recent_files() if each != path]
    settings.put("recent", [str(each) for each in (path, *others)][:MOST])


def forget_all() -> None:
    settings.put("recent", [])


def usual_folder() -> Path:
    """Where a file dialog starts."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(each.parent for each in recent_files()), Path(documents)]
    return next(filter(os.path.isdir, folders), Path.home())
