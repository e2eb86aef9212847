"""A command as Qt holds it, with its keys, icon and tooltip."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.text import caption, tip


def new_action(
    owner: QWidget,
    id: str,
    text: str,
    run: Callable[[], object],
    *keys: str,
    icon: str = "",
    help: str = "",
) -> QAction:
    """An action whose keys work wherever `owner` is showing, and whose `id` is unique there."""
    if find_action(owner, id):
        raise ValueError(f"The action id {id!r} is used twice")
    action = QAction(caption(text), owner)
    action.setObjectName(id)
    action.setProperty("title", text)
    action.setShortcuts([QKeySequence(key) for key in keys])
    if icon:
        action.setIcon(theme.icon(icon))
    heading = f"{text} ({keys[0]})" if keys else text
    action.setToolTip(tip(f"{heading}\n{help}".strip()))
    action.triggered.connect(lambda: run())
    owner.addAction(action)
    return action


def find_action(owner: QWidget, id: str) -> QAction | None:
    return owner.findChild(QAction, id, Qt.FindChildOption.FindDirectChildrenOnly)


def title_of(action: QAction) -> str:
    """The action's own name, whatever its menu entry has been changed to say."""
    title: str | None = action.property("title")
    return title or ""


def disable_for(action: QAction, reason: str | None) -> None:
    """With no reason it is enabled. The reason is shown when its key is pressed."""
    action.setEnabled(reason is None)
    action.setProperty("reason", reason)


def why_disabled(action: QAction) -> str | None:
    reason: str | None = action.property("reason")
    return reason
