"""Keeps the displays from sleeping. Each way also ends by itself if the app dies."""

import ctypes
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

from PySide6.QtGui import QGuiApplication

_CONTINUOUS, _SYSTEM, _DISPLAY = 0x80000000, 1, 2
_SAVER = "org.freedesktop.ScreenSaver"


def awake() -> AbstractContextManager[None]:
    if QGuiApplication.platformName() == "offscreen":
        return nullcontext()
    return {"win32": _windows, "darwin": _mac}.get(sys.platform, _freedesktop)()


@contextmanager
def _windows() -> Iterator[None]:
    ask = ctypes.windll.kernel32.SetThreadExecutionState  # type: ignore[attr-defined, unused-ignore]
    ask(ctypes.c_uint(_CONTINUOUS | _SYSTEM | _DISPLAY))
    yield
    ask(ctypes.c_uint(_CONTINUOUS))


@contextmanager
def _mac() -> Iterator[None]:
    with subprocess.Popen(["/usr/bin/caffeinate", "-di", "-w", str(os.getpid())]) as process:
        try:
            yield
        finally:
            process.terminate()


@contextmanager
def _freedesktop() -> Iterator[None]:
    from PySide6.QtDBus import QDBusConnection, QDBusMessage  # No other system needs D-Bus.

    # The request lasts as long as the connection that made it, so it gets one of its own.
    bus = QDBusConnection.connectToBus(QDBusConnection.BusType.SessionBus, "awake")
    request = QDBusMessage.createMethodCall(
        _SAVER, "/org/freedesktop/ScreenSaver", _SAVER, "Inhibit"
    )
    request.setArguments(["Atomic Desktop", "The players’ screen is open"])
    bus.asyncCall(request)
    del bus
    yield
    QDBusConnection.disconnectFromBus("awake")
