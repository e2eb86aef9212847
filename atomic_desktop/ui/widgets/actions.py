"""A command as Qt holds it, with its keys, icon and tooltip."""

from collections.abc import Callable

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import caption, tip


def new_action(
    owner: QWidget, text: str, run: Callable[[], object], *keys: str, icon: str = "", help: str = ""
) -> QAction:
    """Its keys work wherever `owner` is showing. `text` is also its object name."""
    action = QAction(caption(text), owner)
    action.setObjectName(text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    if icon:
        action.setIcon(theme.icon(icon))
    heading = f"{text} ({keys[0]})" if keys else text
    action.setToolTip(tip(f"{heading}\n{help}".strip()))
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def disable_for(action: QAction, reason: str | None) -> None:
    """With no reason it is enabled. The reason is shown when its key is pressed."""
    action.setEnabled(reason is None)
    action.setProperty("reason", reason)


def why_disabled(action: QAction) -> str | None:
    reason: str | None = action.property("reason")
    return reason
