"""Where the GM last put the docks, as `QMainWindow.saveState` writes it."""

from PySide6.QtCore import QByteArray

from atomic_desktop.ui.user_data.settings import settings

_IDS_BY_TITLE = {
    "Tools": "build_tools",
    "Inspector": "inspector",
    "Characters": "library",
    "Order": "order",
    "Log": "log",
    "Players’ preview": "players_preview",
}
"""The first release saved each dock under its title."""


def save_layout(name: str, state: QByteArray) -> None:
    settings.put(f"layout/{name}", state)


def saved_layout(name: str) -> QByteArray:
    """Empty if none was saved."""
    state = QByteArray(settings.data(f"layout/{name}"))
    for title, id in _IDS_BY_TITLE.items():
        state.replace(_streamed(title), _streamed(id))
    return state


def _streamed(text: str) -> QByteArray:
    """A string as `QDataStream` writes it."""
    encoded = text.encode("utf-16-be")
    return QByteArray(len(encoded).to_bytes(4, "big") + encoded)
