"""The settings, read by type. One that is missing or damaged reads as False or as empty."""

import os
import time
from binascii import crc32
from pathlib import Path

from PySide6.QtCore import QByteArray, QObject, QSettings, Signal

from atomic_desktop.files.atomic_write import drafting
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.ui.user_data.folders import settings_file

Value = str | list[str] | QByteArray


class _Settings(QObject):
    failed = Signal(str)
    """Emitted with the reason why the settings file could not be written."""

    def __init__(self) -> None:
        super().__init__()
        self._unsaved: dict[Path, dict[str, Value]] = {}

    def flag(self, key: str) -> bool:
        return self.text(key) == "true"

    def text(self, key: str) -> str:
        value = self._get(key)
        return value if isinstance(value, str) else ""

    def texts(self, key: str) -> list[str]:
        value = self._get(key)
        # An .ini file cannot tell a list of one from its item.
        return value if isinstance(value, list) else [value] if isinstance(value, str) else []

    def data(self, key: str) -> QByteArray:
        """A binary setting, or nothing if its checksum fails: Qt trusts the sizes in a layout."""
        value = self._get(key)
        whole = isinstance(value, QByteArray) and self.text(f"{key}_crc") in ("", _crc(value))
        return value if whole and isinstance(value, QByteArray) else QByteArray()

    def put(self, key: str, value: Value | bool) -> None:
        """Stores a setting. If the file cannot be written, the value lasts until the app quits."""
        value = str(value).lower() if isinstance(value, bool) else value
        path, old = settings_file(), self._get(key)
        new: dict[str, Value] = {key: value}
        if isinstance(value, QByteArray):
            old, new[f"{key}_crc"] = self.data(key), _crc(value)
        if type(old) is type(value) and old == value:
            return
        self._unsaved.setdefault(path, {}).update(new)
        try:
            with worded(writing=True):
                _write(path, self._unsaved[path])
        except FileError as error:
            self.failed.emit(str(error))
        else:
            del self._unsaved[path]

    def _get(self, key: str) -> Value | None:
        path = settings_file()
        unsaved = self._unsaved.get(path, {})
        return unsaved[key] if key in unsaved else _value(_ini(path), key)


def _ini(path: Path) -> QSettings:
    return QSettings(str(path), QSettings.Format.IniFormat)


def _crc(data: QByteArray) -> str:
    return str(crc32(data.data()))


def _value(ini: QSettings, key: str) -> Value | None:
    try:
        value = ini.value(key)
    except Exception:  # PySide raises whatever it meets in converting a damaged value.
        return None
    if isinstance(value, list):
        return [each for each in value if isinstance(each, str)]
    return value if isinstance(value, str | QByteArray) else None


def _write(path: Path, changes: dict[str, Value]) -> None:
    """Keeps what other running copies of the app have written, and drops what is damaged."""
    path.parent.mkdir(parents=True, exist_ok=True)
    old = _ini(path)
    values = {key: _value(old, key) for key in old.allKeys()} | changes
    with drafting(path) as draft:
        new = _ini(draft)
        for key, value in values.items():
            if value is not None:
                new.setValue(key, value)
        new.sync()
        status = new.status()
        del new  # QSettings would retry when destroyed, leaving a file.
        if status != QSettings.Status.NoError:
            raise OSError("The disk may be full")
        # Qt reads a file again only if its size or time differs, and the system's times are coarse.
        os.utime(draft, ns=(time.time_ns(),) * 2)


settings = _Settings()
