"""What is typed or pasted is kept whole, or the GM is asked."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop import api
from tests.ui.battle.sheets.driver import activate, dialog
from tests.ui.driver import Driver

NOT_KEPT = "What you typed has not been kept"


@pytest.fixture
def hands(launch, cellar):
    hands = launch(cellar)
    activate(hands.window)
    hands.at = Driver(hands.window.workspace)
    return hands


def paste(text):
    QApplication.clipboard().setText(text)
    field = QApplication.focusWidget()
    QTest.keySequence(field, QKeySequence("Ctrl+V"))
    return field


def start(hands, what):
    if what == "note":
        hands.key("Ctrl+1")
    hands.at.canvas.setFocus()
    hands.at.key("N" if what == "note" else "L")
    hands.at.click((5, 5))


def written(encounter):
    return [it.text for it in encounter.pages] + [it.label for it in encounter.markers]


@pytest.mark.parametrize("what", ["note", "marker"])
def test_save_takes_what_is_half_typed(hands, cellar, what):
    start(hands, what)
    paste("Mind the step")
    hands.key("Ctrl+S")
    assert "Mind the step" in written(api.load(cellar))


@pytest.mark.parametrize(("what", "key"), [("note", "Ctrl+2"), ("marker", "Ctrl+1")])
def test_so_does_the_other_mode(hands, what, key):
    start(hands, what)
    paste("Mind the step")
    hands.key(key)
    assert "Mind the step" in written(hands.encounter)


@pytest.mark.parametrize("key", ["Ctrl+S", "Ctrl+Shift+S", "Ctrl+Q", "Ctrl+N", "Ctrl+W", "Ctrl+2"])
@pytest.mark.parametrize(("what", "letters"), [("note", 40_000), ("marker", 201)])
def test_text_that_is_too_long_stays_whole_and_is_asked_about(hands, what, letters, key):
    start(hands, what)
    field = paste("x" * letters)
    hands.key(key)
    assert NOT_KEPT in hands.message and f"not {letters:,}" in hands.message
    hands.push("Go back to it")
    assert field.isVisible() and len(field.text()) == letters and hands.window.isVisible()
    field.setText("Shorter")
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert "Shorter" in written(hands.encounter)


def test_the_gm_may_quit_without_it(hands):
    start(hands, "marker")
    paste("x" * 201)
    hands.key("Ctrl+Q")
    hands.push("Go on without it")
    assert not hands.window.isVisible()


def test_a_markers_label_outlasts_another_tool(hands):
    start(hands, "marker")
    field = paste("Smoke")
    hands.choose("Ruler")
    assert hands.message == "" and field.isVisible()
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert "Smoke" in written(hands.encounter)


@pytest.mark.parametrize("key", ["Ctrl+E", "Ctrl+Shift+E", "Ctrl+Shift+G"])
def test_an_editor_keeps_a_long_name_whole_and_names_the_limit(hands, cellar, key):
    hands.at.context.select([1])
    hands.key(key)
    editor = dialog()
    field = paste("x" * 40_000)
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert len(field.text()) == 40_000 and "200 letters or fewer" in editor.fault.text()
    hands.window.open_file(cellar)  # As a double click on a file does on macOS.
    assert NOT_KEPT in hands.message
    hands.push("Cancel")
    editor.done(0)


def test_closing_a_sheet_asks_about_text_that_was_refused(hands):
    hands.at.context.select([1])
    hands.key("Ctrl+E")
    dialog()
    QTest.keyClick(paste("x" * 300), Qt.Key.Key_Escape)
    assert "Keep your changes?" in hands.message
    hands.push("Discard")
