"""Undo and Redo in the editors."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from atomic_desktop.atlanta.model import character as atlanta
from atomic_desktop.ui.atlanta.forms.character import CharacterForm, StuntForm
from atomic_desktop.ui.battle.sheets.power_editor import ItemEditor, PowerEditor, SpecialtyEditor
from tests.atomic.scenario import effect, power
from tests.ui.battle.sheets.driver import activate, cast, click, dialog, field, fields, fill

TWO = power(effect("damage", dice="2d6"), effect("defenses", amount=-2, rounds=1))
FATE = atlanta.Character(name="Ada")


@pytest.fixture
def at(gm):
    at = gm(cast("Hedda Stonewake"))
    at.context.select([1])
    return at


def sheet_editor(at):
    at.key("Ctrl+E")
    return dialog()


def remove_first_power(editor):
    click(field(editor, editor.value().powers[0].name, 0), "Remove")


@pytest.mark.parametrize("focus", ["Name", "Rank", "Notes", "Fly", "Add Power"])
def test_a_removed_power_comes_back_wherever_the_focus_is(at, focus):
    editor, before = sheet_editor(at), at.encounter
    powers = editor.value().powers
    remove_first_power(editor)
    field(editor, focus).setFocus()
    at.key("Ctrl+Z")
    assert editor.value().powers == powers and fields(editor, powers[0].name)
    at.key("Ctrl+Y")
    assert editor.value().powers == powers[1:] and at.encounter is before


def test_typing_lists_and_inner_editors_share_one_history(at):
    editor = sheet_editor(at)
    values = [editor.value()]
    for change in (
        lambda: [at.key(key) for key in "abc"],
        lambda: remove_first_power(editor),
        lambda: fill(editor, {"Notes": "Owes the ferryman"}),
        lambda: (click(editor, "Add Specialty"), dialog().accept(), activate(editor)),
    ):
        change()
        QApplication.processEvents()
        values.append(editor.value())
    assert len({repr(each) for each in values}) == 5
    for value in reversed(values[:-1]):
        at.key("Ctrl+Z")
        assert editor.value() == value
    for value in values[1:]:
        at.key("Ctrl+Shift+Z")
        assert editor.value() == value


def test_effects_are_removed_moved_and_added_with_undo(at):
    PowerEditor(at.workspace, TWO, lambda _: None)
    editor = dialog()
    click(editor, "Move up")
    click(editor, "Remove effect", 0)
    at.key("Ctrl+N")
    at.key("Ctrl+Z")
    assert editor.value().effects == TWO.effects[1:] and len(fields(editor, "Effect")) == 1
    at.key("Ctrl+Z")
    assert editor.value().effects == TWO.effects[::-1]
    at.key("Ctrl+Z")
    assert editor.value() == TWO
    first, second = (each.mapTo(editor, each.pos()).y() for each in fields(editor, "Effect"))
    assert first < second


def test_undo_clears_the_mark_of_a_bad_value(at):
    editor = sheet_editor(at)
    hp = field(editor, "Full HP")
    was = hp.text()
    hp.setFocus()
    for key in ("x", "Tab", "Ctrl+Z"):
        at.key(key)
    assert hp.text() == was and editor.fault.text() == ""


OPENERS = {
    "sheet": lambda at: at.key("Ctrl+E"),
    "power": lambda at: PowerEditor(at.workspace, TWO, print),
    "item": lambda at: ItemEditor(at.workspace, None, print),
    "specialty": lambda at: SpecialtyEditor(at.workspace, None, print),
    "effect": lambda at: at.key("Ctrl+Shift+E"),
    "settings": lambda at: at.choose("Settings…"),
    "quick NPC": lambda at: at.key("Ctrl+K"),
    "mask": lambda at: at.choose("Public name and art…"),
    "Fate character": lambda at: CharacterForm(at.workspace, FATE, print),
    "stunt": lambda at: StuntForm(at.workspace, FATE, atlanta.Stunt(name="Dash"), print, None),
}


@pytest.mark.parametrize("name", OPENERS)
def test_every_field_of_every_editor_undoes_and_redoes(at, name):
    OPENERS[name](at)
    editor = dialog()
    first, presses = editor.value(), 0
    keys = {QLineEdit: "2", QPlainTextEdit: "x", QComboBox: "Down", QCheckBox: "Space"}
    for each in editor.findChildren(QWidget):
        for kind, key in keys.items():
            if isinstance(each, kind) and each.isVisible() and each.isEnabled():
                each.setFocus()
                at.key(key)
                presses += 1
    QTest.qWait(0)
    last = editor.value()
    assert last != first
    for key, wanted in (("Ctrl+Z", first), ("Ctrl+Y", last)):
        for _ in range(presses):
            at.key(key)
        assert editor.value() == wanted
    editor.done(0)
