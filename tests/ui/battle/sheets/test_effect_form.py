import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from atomic_desktop.atomic.model.powers import LastingArea
from tests.ui.battle.sheets.driver import cast, click, dialog, field, fields, fill


@pytest.mark.parametrize("marked", [True, False], ids=["healing an ally", "harming a foe"])
def test_only_on_a_hit_is_offered_and_kept_for_the_user_and_allies(gm, marked):
    at = gm(cast("Moor Wolf"))
    at.context.select([1])
    click(at.workspace.inspector.panel, "Add Power")
    editor = dialog()
    assert not fields(editor, "Only on a hit")
    fill(editor, {"Name": "Drain", "Dice": "1d6", "Targets": "Self"})
    QTest.keyClick(field(editor, "Only on a hit"), Qt.Key.Key_Space)
    QTest.keyClick(field(editor, "Effect"), Qt.Key.Key_Home)
    if marked:
        fill(editor, {"Effect": "Healing"})
    QTest.keyClick(field(editor, "Targets"), Qt.Key.Key_Home)
    assert ("only on a hit" in editor.summary.text()) == marked
    fill(editor, {"Name": "Drain"})
    at.key("Return")
    assert at.encounter.tokens[1].sheet.powers[-1].effects[0].only_on_hit == marked


def test_only_a_power_with_an_area_can_leave_it_behind(gm):
    at = gm(cast("Moor Wolf"))
    at.context.select([1])
    click(at.workspace.inspector.panel, "Add Power")
    editor = dialog()
    assert not fields(editor, "Leaves its area behind")
    fill(editor, {"Dice": "1d6", "Targets": "Square area"})
    QTest.keyClick(field(editor, "Leaves its area behind"), Qt.Key.Key_Space)
    fill(editor, {"Stays for rounds": "4", "Name": "Thorns"})
    assert "the area stays 4 rounds" in editor.summary.text()
    at.key("Return")
    assert at.encounter.tokens[1].sheet.powers[-1].leaves == LastingArea(rounds=4)
