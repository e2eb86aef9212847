"""The files that were opened or saved last."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from atomic_desktop.ui.folders import settings

MOST = 10


def recent_files() -> list[Path]:
    """Whether they are still there is not asked: a network drive can take long to say."""
    match settings().value("recent"):
        case str(name) if name:  # An .ini file cannot tell a list of one from its item.
            return [Path(name)]
        case list(names):
            return [Path(name) for name in names]
    return []


def remember(path: Path) -> None:
    path = Path(os.path.normpath(path.absolute()))
    others = [each for each in recent_files() if each != path]
    settings().setValue("recent", [str(each) for each in (path, *others)][:MOST])


def forget_all() -> None:
    settings().remove("recent")


def usual_folder() -> Path:
    """Where a file dialog starts."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(each.parent for each in recent_files()), Path(documents)]
    return next(filter(os.path.isdir, folders), Path.home())
