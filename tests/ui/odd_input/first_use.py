"""What a GM does first with a file from a stranger."""

import sys
from contextlib import contextmanager, suppress
from random import Random

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QAbstractButton, QApplication

from atomic_desktop import api
from atomic_desktop.core.history import History
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.export.images import for_export, write_png
from atomic_desktop.ui import games
from atomic_desktop.ui.view_state import ViewState
from tests.files.odd_encounters import EncounterJson
from tests.ui.driver import Driver
from tests.ui.shell.driver import process_events


def mutant(original, seed, changes=6):
    """It keeps those of the changes after which the file still loads."""
    random, state, told = Random(seed), original, []
    for _ in range(changes):
        plain = EncounterJson(state)
        change = plain.mutate(random)
        with suppress(FileError):
            state = plain.read()
            told.append(change)
    return state, told


@contextmanager
def raising():
    """Qt hands what a slot raises to the hook, and carries on."""
    faults, hook = [], sys.excepthook
    sys.excepthook = lambda *fault: faults.append(fault[1])
    try:
        yield
    finally:
        sys.excepthook = hook
    if faults:
        raise faults[0]


def close_popups():
    while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        front.hide()
        front.close()
        process_events()


def visit(state, folder):
    """Draws, plays, exports and saves it."""
    with raising():
        games.summary(state)
        games.thumbnail(state, QSize(120, 80))
        workspace = games.new_workspace(state.game)
        try:
            workspace.enter(History(state), ViewState())
            workspace.session.random.seed(1)
            workspace.resize(1200, 700)
            workspace.show()
            workspace.activateWindow()
            process_events()
            (_fight if state.game == "atomic" else _test)(workspace, folder)
            api.save(workspace.session.state, folder / "again.atomic")
            assert api.load(folder / "again.atomic") == workspace.session.state
        finally:
            close_popups()
            workspace.hide()
            workspace.deleteLater()
            process_events()


def _fight(workspace, folder):
    at = Driver(workspace)
    state = at.encounter
    workspace.setFocus()
    api.log_text(state.log)
    workspace.projector.open("window")
    workspace.activateWindow()
    for token in list(state.tokens.values())[:3]:
        at.context.select([token.id])
        process_events()
    for key in "12":
        at.key(key)
        for token in list(state.tokens.values())[:3]:
            at.hover(token.space)
        at.key("Esc")
    at.hover((3, 3))
    for key in ("Space", "Space", "Esc", "E", "Space", "Space", "Esc", "E", "Ctrl+1"):
        at.key(key)
        close_popups()
    at.click((5, 5))
    workspace.projector.screen.close()
    if state.board.width * state.board.height < 200:
        with suppress(FileError, OSError):
            write_png(for_export(state, "players"), folder / "map.png")


def _test(workspace, folder):
    random = Random(1)
    for _ in range(10):
        buttons = workspace.findChildren(QAbstractButton)
        usable = [it for it in buttons if it.isVisible() and it.isEnabled()]
        random.choice([it for it in usable if not getattr(it, "menu", bool)()]).click()
        process_events()
        close_popups()
