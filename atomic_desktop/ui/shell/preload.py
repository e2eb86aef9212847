"""Imports in idle time what a launch left out, so that no first gesture waits for it."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

MODULES = (
    "icepool",
    "atomic_desktop.ui.battle.workspace",
    "atomic_desktop.ui.battle.forecast.suggestion",
    "atomic_desktop.ui.battle.library.panel",
    "atomic_desktop.ui.battle.build.toolbox",
    "atomic_desktop.ui.battle.projector.feed",
    "atomic_desktop.ui.players.screen",
)
_PAUSE = 300
"""Milliseconds before each, for the first frame and the mouse."""


def warm_up(parent: QObject, modules: tuple[str, ...] = MODULES) -> None:
    def step() -> None:
        import_module(modules[0])
        warm_up(parent, modules[1:])

    if modules:
        QTimer.singleShot(_PAUSE, parent, step)
