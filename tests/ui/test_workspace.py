"""Actions, menus and docks are known by their ids."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from atomic_desktop.ui.user_data.layouts import save_layout
from tests.files.encounters import mid_turn

LEFT, RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


def test_an_id_is_used_once_though_a_title_may_repeat(gm):
    workspace = gm(mid_turn()).workspace
    with pytest.raises(ValueError, match="'undo'"):
        workspace.action("view", "undo", "Another", print)
    with pytest.raises(ValueError, match="'log'"):
        workspace.dock("log", "Another", QWidget(), LEFT)
    second = workspace.action("edit", "second_undo", "Undo", print)
    assert workspace.action_by_id("second_undo") is second
    assert workspace.action_by_id("undo") is workspace.undo
    with pytest.raises(KeyError):
        workspace.menu("Token")


def test_a_layout_that_names_docks_by_title_is_restored(gm):
    old, new = gm(mid_turn()).workspace, gm(mid_turn()).workspace
    for dock in old.docks.values():
        dock.setObjectName(dock.windowTitle())
    old.addDockWidget(LEFT, old.docks["log"])
    save_layout("play", old.saveState())
    new.restore_layout()
    areas = [new.dockWidgetArea(new.docks[id]) for id in ("log", "inspector")]
    assert areas == [LEFT, RIGHT] and new.docks["log"].isVisible()
