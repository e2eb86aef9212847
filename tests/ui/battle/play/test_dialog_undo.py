from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.atomic.scenario import Scenario, duel
from tests.ui.battle.play.driver import dialog


def retype(at, field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    QApplication.processEvents()


def test_undo_brings_back_a_typed_bonus_that_a_choice_replaced(gm):
    at = gm(duel()[0].state)
    at.workspace.play.ability_actions.other.trigger()
    form = dialog(at)
    retype(at, form.bonus, "17")
    retype(at, form.damage, "9d4")
    QTest.keyClick(form.who, "F")
    assert form.bonus.value() != 17
    at.key("Ctrl+Z")
    assert (form.who.currentText(), form.bonus.value(), form.damage.text()) == ("Hero", 17, "9d4")
    at.key("Ctrl+Z")
    assert (form.bonus.value(), form.damage.text()) == (17, "2d6")
    at.key("Ctrl+Y")
    assert form.damage.text() == "9d4"


def test_reaction_rolls_outlast_a_change_of_who_rolls_and_can_be_undone(gm):
    table = Scenario()
    table.pc("Hero", (2, 2))
    for y in (2, 4):
        table.npc("Rat", (3, y))
    at = gm(table.state)
    at.push("Ambush…")
    form = dialog(at)

    def listed():
        QApplication.processEvents()
        return [field.text() for _, field in form.fields.values() if field.isVisible()]

    for (_, field), text in zip(form.fields.values(), ("11", "7", "19"), strict=True):
        retype(at, field, text)
    QTest.keyClick(form.sharing, "O")
    assert len(listed()) == 2
    at.key("Ctrl+Z")
    assert listed() == ["11", "7", "19"]
    at.key("Ctrl+Z")
    assert listed() == ["11", "7", ""]


def test_resize_has_undo(gm):
    at = gm(duel()[0].state, mode="build")
    at.push("Resize")
    form = dialog(at)
    retype(at, form.sides["Left"], "12")
    retype(at, form.sides["Top"], "3")
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert [each.value() for each in form.sides.values()] == [0, 0, 0, 0]
    at.key("Ctrl+Y")
    assert form.sides["Left"].value() == 12
