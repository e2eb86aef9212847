"""Where the app keeps its own files. $ATOMIC_DESKTOP_HOME moves all of them."""

import os
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths

_NAME = "atomic-desktop"


def _home() -> str | None:
    return os.environ.get("ATOMIC_DESKTOP_HOME")


def data_folder() -> Path:
    """The app's data folder, created if possible. A failure surfaces at the first write there."""
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    folder = Path(_home() or Path(shared, _NAME))
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def settings_file() -> Path:
    if home := _home():
        return Path(home, "settings.ini")
    usual = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, _NAME, "settings")
    return Path(usual.fileName())
