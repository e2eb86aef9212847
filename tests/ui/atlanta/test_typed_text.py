"""Whatever is typed in an Atlanta field is kept whole, or the GM is asked."""

from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QMessageBox

from atomic_desktop import api
from tests.atlanta.test_whole_combats import example
from tests.ui.atlanta.test_open_roll import keys, opened


def paste(text):
    QApplication.clipboard().setText(text)
    keys("<Ctrl+A>", "<Ctrl+V>")


def asked_on_saving(at):
    at.command("Save")
    box = at.dialog
    assert isinstance(box, QMessageBox)
    reason = " ".join(each.text() for each in box.findChildren(QLabel))
    at.push("Go back to it")
    at.window.activateWindow()
    return reason


def test_a_long_narration_is_saved_whole(at, tmp_path):
    at.window.document.save(path := tmp_path / "train.atomic")
    at.window.document.finish_saving()
    at.push("Post")
    paste(story := "Tickets. " * 2224 + "Now.")
    assert len(story) == 20_020
    keys("<Ctrl+S>")
    at.window.document.finish_saving()
    assert api.load(path).narration == story


def test_a_narration_past_the_limit_stays_and_holds_up_saving_and_posting(at):
    at.push("Post")
    paste(story := "Tickets. " * 22_223)
    posts = len(at.combat.posts)
    at.push("Mark as posted")
    assert len(at.combat.posts) == posts and "not 200,007" in at.shown(at.space.post)
    at.push("Table")
    assert "Narration: Use 200,000 letters or fewer" in asked_on_saving(at)
    narration = at.space.post.narration
    assert narration.isVisible() and narration.toPlainText() == story


def test_a_long_name_for_a_result_is_not_cut_and_outlasts_picking_someone_else(at):
    key = opened(at, "+4", "Create Advantage")
    at.find("Aspect", kind=QLineEdit).setFocus()
    paste("x" * 201)
    at.press("Take the result")
    assert at.combat.step_of(key) and "not 201" in at.shown(at.space.roll)
    at.click_card("Odessa Pike")
    assert "Marcus Bell’s roll" in asked_on_saving(at)
    assert at.find("Aspect", kind=QLineEdit).text() == "x" * 201
    at.fill("Aspect", "Steam")
    at.press("Take the result")
    assert "Steam" in [each.name for each in at.combat.aspects.values()]


def test_dice_that_were_typed_but_not_used_are_asked_about(at):
    at.drag("Marcus Bell", "The Stoker")
    at.fill("Dice", "+ - 0 +")
    assert "have not been used" in asked_on_saving(at)


def test_a_refused_number_stays_in_place_until_it_is_mended(at):
    at.push("Power", at.card("The Stoker"))
    keys("7/2")
    at.space.roll.setFocus()
    assert "Type 3 or 4" in asked_on_saving(at)
    at.enter("Power", "12/2")
    assert at.card("The Stoker").piece.power == 6


def test_the_correction_dialog_has_undo_and_redo(at, qtbot):
    opened(at, "-2")
    at.command("Correct a roll…")
    dialog = at.dialog
    qtbot.waitUntil(dialog.dice.hasFocus)
    before = at.shown(dialog)
    at.fill("Dice", "+ + + +")
    typed = at.shown(dialog)
    at.push("Overcome")
    assert dialog.keep_text() and len({before, typed, at.shown(dialog)}) == 3
    for key, shown in (("<Ctrl+Z>", typed), ("<Ctrl+Z>", before), ("<Ctrl+Y>", typed)):
        keys(key)
        assert at.shown(dialog) == shown
    assert dialog.dice.text() == "+ + + +"


def test_a_stunts_form_has_undo(at, qtbot):
    at.push("More", at.card("Marcus Bell"))
    at.choose("Add a stunt…")
    at.dialog.activateWindow()
    field = at.fill("Name", "Quick")
    qtbot.waitUntil(field.hasFocus)
    keys("<Ctrl+Z>")
    assert field.text() == "New stunt"


def test_what_was_typed_for_one_combat_does_not_reach_the_next(at):
    opened(at, "+4", "Create Advantage")
    paste("x" * 201)
    at.push("New aspect")
    paste("y" * 201)
    at.window.show_welcome()
    at.window.open_encounter(example())
    at.drag("Marcus Bell", "The Stoker")
    assert at.find("Attack").isChecked()
    opened(at, "+4", "Create Advantage")
    assert not any(each.text() for each in at.space.findChildren(QLineEdit) if each.isVisible())
