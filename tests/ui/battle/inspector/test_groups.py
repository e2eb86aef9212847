import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit

from atomic_desktop.atomic.commands.initiative import first_in
from tests.atomic.scenario import Scenario
from tests.ui.battle.menus import pick
from tests.ui.driver import RIGHT


def name(at, text):
    QApplication.processEvents()
    (dialog,) = [each for each in at.workspace.findChildren(QDialog) if each.isVisible()]
    field = dialog.findChild(QLineEdit)
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


@pytest.mark.parametrize("mode", ["play", "build"])
def test_tokens_are_grouped_renamed_and_taken_out_by_a_right_click(gm, mode):
    table = Scenario()
    hero = table.pc("Hero", (2, 2))
    rats = [table.npc("Rat", (x, 5)) for x in (5, 6, 7)]
    at = gm(table.state, mode=mode)

    def groups():
        return [at.encounter.tokens[each].group for each in rats]

    def group_menu(space, entry):
        at.click(space, button=RIGHT)
        pick("Group", entry)

    at.drag((4.5, 4.5), (6.9, 6.5))
    group_menu((5, 5), "New group…")
    name(at, "R&D")
    assert groups() == ["R&D", "R&D", ""]
    group_menu((7, 5), "R&&D")
    assert first_in(at.encounter) == (hero,)
    group_menu((7, 5), "Rename the group…")
    name(at, "Nest")
    assert groups() == ["Nest"] * 3
    assert at.workspace.undo.text() == "Undo: Rename a group to Nest"
    group_menu((7, 5), "Take out of the group")
    assert groups() == ["Nest", "Nest", ""]
    group_menu((5, 5), "Select the whole group")
    assert at.context.selection == tuple(rats[:2])
