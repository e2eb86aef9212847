"""The displays that are plugged in, and what is remembered about each."""

from hashlib import sha256
from typing import Annotated

from pydantic import Field, ValidationError
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from atomic_desktop.core.model import Frozen
from atomic_desktop.ui.user_data.settings import settings


class DisplaySetup(Frozen):
    inches: Annotated[float, Field(ge=1, le=2000)] | None = None
    """The width of the display's picture. Unlike pixels, this survives a change of scaling."""
    space: Annotated[float, Field(ge=0.1, le=12)] = 1
    """The inches to a Space."""
    miniatures: bool = False
    """Whether the display lies under real miniatures."""
    turns: Annotated[int, Field(ge=0, le=3)] = 0
    """The rotation, in quarter turns clockwise."""


def plugged_in() -> list[QScreen]:
    return QGuiApplication.screens()


def key_of(display: QScreen) -> str:
    parts = display.name(), display.manufacturer(), display.model(), display.serialNumber()
    return sha256("\n".join(parts).encode()).hexdigest()[:16]


def pixels_across(display: QScreen) -> float:
    return display.geometry().width() * display.devicePixelRatio()


def name_of(display: QScreen) -> str:
    size = display.size() * display.devicePixelRatio()
    return f"{display.model() or display.name() or 'Display'} ({size.width()} × {size.height()})"


def apart_from(display: QScreen) -> list[QScreen]:
    """The other displays, except any that mirrors this one."""
    return [each for each in plugged_in() if not each.geometry().intersects(display.geometry())]


def setup_of(display: QScreen) -> DisplaySetup:
    try:
        return DisplaySetup.model_validate_json(settings.text(f"displays/{key_of(display)}"))
    except ValidationError:
        return DisplaySetup()


def remember(display: QScreen, setup: DisplaySetup) -> None:
    settings.put(f"displays/{key_of(display)}", setup.model_dump_json())


def holds(display: QScreen, window: QWidget) -> bool:
    return display.geometry().contains(window.geometry().center())


def move_to(window: QWidget, display: QScreen) -> None:
    """Asks to move a window. Wayland ignores this; `setScreen` would make Qt think it had not."""
    state, room = window.windowState(), display.availableGeometry()
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(window.size().boundedTo(room.size()))
    window.move(room.topLeft())
    window.setWindowState(state)
