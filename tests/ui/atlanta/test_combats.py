"""Whole combats through the window, with real mouse and key events."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea, QToolTip

from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.recovery.stores import earlier, read_copy
from atomic_desktop.ui.atlanta.widgets.labels import Paragraph
from atomic_desktop.ui.shell.autosave import recovery_folder


def post(at):
    at.push("Copy the post")
    text = QApplication.clipboard().text()
    at.push("Mark as posted")
    at.push("Table")
    return text


def reopen(at, path):
    write_encounter(at.combat, path)
    at.window.show_welcome()
    at.window.open_file(path)


def test_win_the_example(at, tmp_path):
    assert "The last southbound train" in post(at)
    at.drag("Odessa Pike", "The Conductor")
    at.press("Attack", "Focus", "Salt and Iron")
    assert "38.3% Succeed with style\n1 success" in at.shown(at.space.roll)
    at.roll("[+][-][ ][+]")

    at.click_card("Marcus Bell")
    at.click_card("The Stoker")
    at.roll("+ 0 0 0", "Force", then="Choice 1")
    at.push("Copy the post")
    assert "1 trigger still waiting: Boiler Plate" in at.shown(at.space.post)
    assert "Boiler" not in QApplication.clipboard().text()
    reopen(at, tmp_path / "train.atomic")
    at.push("Apply Boiler Plate")

    at.drag("June Okafor", "Cinder Hounds")
    at.roll("0", "Haste", then="Choice 1")
    at.press("Marcus Bell: Must Defend")
    at.roll("-1", "Force")
    assert "4 shifts of harm" in at.shown(at.space.roll)
    at.press("In Peril", "Absorb it")
    at.roll("-2", "Force")
    assert at.combat.opponents[7].successes == 0
    assert "Marcus Bell marks In Peril" in post(at)

    at.drag("June Okafor", "Cinder Hounds")
    at.press("Force")
    at.enter("Dice", "-1,-1,0,0")
    at.press("Flickering Lights: free", "Choice 2")
    at.push("Apply Brought to Heel")
    for who, approach in (
        ("Odessa Pike", "Force"),
        ("Odessa Pike", "Intellect"),
        ("June Okafor", "Guile"),
    ):
        at.drag(who, "The Stoker")
        at.roll("+2", approach)
    at.push("Dismiss Boiler Plate")
    for approach in ("Flair", "Haste"):
        at.drag("Sugar Raines", "Lost Commuters")
        at.roll("+1", approach)
    at.push("Fare Paid")
    at.choose("Fire it now")
    at.push("Apply Fare Paid")

    assert at.combat.ending == "won" and "Victory" in at.shown(at.space.roll)
    assert "The players win" in post(at)
    at.press("Start the next combat")
    marcus = at.combat.characters[2]
    assert marcus.conditions[0].marked and len(marcus.approaches_left) == 6
    assert len(at.combat.posts) == 3


def test_lose_a_combat_made_from_nothing(at):
    at.window.show_welcome()
    at.push("New Atlanta Files combat", at.window)
    at.push("Add character")
    at.enter("Name", "Ann <b>&")
    at.push("Add a stunt")
    at.push("Save")
    assert at.card("Ann <b>&").piece.stunts
    at.push("Add opponent")
    at.enter("Name", "Troll")
    at.drag("Ann <b>&", "Troll")
    for _ in range(6):
        at.roll("- - - -", "Attack")
        assert at.combat.ending is None
        at.roll("+1")
    assert at.combat.ending == "spent" and "Defeat" in at.shown(at.space.roll)
    at.press("Write the last post")
    assert "The players lose" in at.space.post.preview.toPlainText()
    assert "The players lose" in post(at) and "last post" not in at.shown(at.space.roll)


def test_the_app_rolls_and_undo_takes_it_back(at):
    start = at.combat
    at.space.session.random.seed(1)
    at.drag("Odessa Pike", "The Stoker", by="Guile")
    at.press("Roll")
    assert len(at.combat.step_of(1).roll.dice.faces) == 4
    assert at.find("Guile", at.card("Odessa Pike")).title.font().strikeOut()
    at.press("Take the result")
    for _ in range(2):
        QTest.keySequence(QApplication.focusWidget(), QKeySequence("Ctrl+Z"))
    assert at.combat is start


def test_bad_input_says_why_and_changes_nothing(at):
    at.drag("Odessa Pike", "The Stoker")
    at.roll("+1", "Focus")
    before = at.combat
    at.enter("Dice", "+ + - 0 0")
    assert at.space.prompt.text.text() == "A roll is four dice, not 5"
    at.press("Focus")
    at.enter("Dice", "0")
    assert "already used Focus" in at.space.prompt.text.text()
    at.push("Power", at.card("The Stoker"))
    at.enter("Power", "lots")
    assert "not a number" in at.fill("Power", "7").toolTip()
    assert at.combat is before
    at.enter("Power", "7")
    assert at.combat.opponents[7].power == 7


def test_a_correction_after_reopening(at, tmp_path):
    at.drag("Odessa Pike", "The Stoker")
    at.roll("-2", "Focus")
    post(at)
    reopen(at, tmp_path / "train.atomic")
    before = at.combat
    at.push("Correct a roll")
    assert at.dialog.dice.selectedText() == "−2"
    at.push("Salt and Iron")
    changes = at.shown(at.dialog.preview)
    assert "succeed, not fail" in changes and "Taken back: Odessa Pike must Defend" in changes
    assert at.combat is before
    QTest.keyClick(at.dialog.dice, Qt.Key.Key_Return)
    assert at.combat.opponents[7].successes == 1 and not at.combat.owed
    assert "Correction to Odessa Pike’s Attack" in post(at)


def test_copying_changes_nothing_and_earlier_posts_are_kept(at):
    before = at.combat
    at.push("Copy the post")
    assert at.combat is before and QApplication.clipboard().text().startswith("[b][u]Last Train")
    at.push("Mark as posted")
    at.write("Narration", "The lights fail.")
    QTest.keyClick(at.space.post.narration, Qt.Key.Key_B, Qt.KeyboardModifier.ControlModifier)
    assert at.combat.narration == "The lights fail."
    at.push("Markdown")
    at.space.post.posts.setCurrentRow(1)
    at.push("Copy")
    assert QApplication.clipboard().text().startswith("## Last Train to Five Points: post 1\n")


def test_the_editors(at):
    at.push("Add a trigger", at.card("The Stoker"))
    at.fill("Name, which only you see", "Stoked")
    at.select("It fires when", "you say so")
    at.select("Change a stat", "Danger")
    at.push("Save")
    at.push("Stoked")
    at.choose("Fire it now")
    at.push("Change Stoked")
    at.fill("By", "3")
    at.push("Apply")
    at.push("Consequences", at.card("The Stoker"))
    at.select("A player who faces its consequences", "is stuck with a bad aspect")
    at.push("Save")
    stoker = at.combat.opponents[7]
    assert (stoker.danger, stoker.consequence.kind) == (7, "aspect")
    assert stoker.triggers[1].reaction.amount == 1

    at.push("More", at.card("Marcus Bell"))
    at.choose("Approaches, aspects, stress and conditions…")
    at.fill("Approach 1", "Swagger")
    at.fill("Condition 3", "Winded")
    at.push("Save")
    at.push("Hold the Door")
    at.push("Attack")
    at.push("Save")
    at.push("Stress 2", at.card("Marcus Bell"))
    marcus = at.combat.characters[2]
    assert (marcus.approaches[0].name, marcus.conditions[2].name) == ("Swagger", "Winded")
    assert (marcus.stunts[0].actions, marcus.stress) == (("attack", "defend"), 2)

    at.push("New aspect")
    at.enter("New aspect", "Wet Floor")
    at.push("Settings")
    at.select("Defend spends an approach", "Yes, and with none left it is +0")
    at.push("Save")
    assert at.combat.settings.defend_spends and "Wet Floor" in at.shown(at.space.scene)


def test_the_library_carries_both_sides_to_another_combat(at):
    at.push("Doomed", at.card("Marcus Bell"))
    at.push("Stress 3", at.card("Marcus Bell"))
    for name in ("Marcus Bell", "Marcus Bell", "The Stoker"):
        at.push("More", at.card(name))
        at.choose("Keep in the library")
    at.window.show_welcome()
    at.command("New Atlanta Files combat")
    for shelf, name in (("Players", "Marcus Bell"), ("Opponents", "The Stoker")):
        at.push(f"{shelf} library")
        at.choose(name)
    marcus = at.card("Marcus Bell").piece
    assert (marcus.stress, marcus.conditions[1].marked) == (0, True)
    assert at.card("The Stoker").piece.triggers[0].name == "Boiler Plate"


def test_a_button_does_not_stay_lit_after_its_menu(at):
    button = at.find("Players library")
    button.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    at.push("Players library")
    at.choose("Keep all of these in the library")
    assert not button.underMouse()


def test_a_new_aspect_is_named_without_a_click(at):
    at.drag("June Okafor", "The Stoker")
    at.press("Create Advantage")
    at.enter("Dice", "0")
    QTest.keyClicks(QApplication.focusWidget(), "Blinded")
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    assert "Blinded | 1 free" in at.shown(at.space.scene)


def test_narration_goes_on_from_its_end(at):
    at.push("Post")
    at.write("Narration", " Go.")
    assert at.space.post.narration.toPlainText().endswith("tickets. Go.")


def test_a_long_word_wraps(qapp):
    short, long = (Paragraph("W" * n).heightForWidth(300) for n in (5, 100))
    assert long > 2 * short


def test_recovery_holds_the_owed_step(at):
    at.drag("Odessa Pike", "The Stoker")
    at.roll("-2", "Focus")
    post(at)
    combat = at.combat
    at.window.show_welcome()
    assert read_copy(earlier(recovery_folder())[0][0]) == combat


def test_five_players_and_four_opponents_fit_a_small_laptop(at):
    at.drag("Odessa Pike", "The Conductor")
    QApplication.processEvents()
    areas = [each for each in at.space.findChildren(QScrollArea) if each.isVisible()]
    assert at.window.width() == 1366
    assert [each.verticalScrollBar().maximum() for each in areas] == [0] * 4


def test_a_tooltip_shows_a_name_as_text(at):
    at.space.context.set(7, "name", "<b>Big</b>")
    name = at.find("Name", at.card("<b>Big</b>"))
    point = name.rect().center()
    QApplication.sendEvent(name, QHelpEvent(QEvent.Type.ToolTip, point, name.mapToGlobal(point)))
    assert "&lt;b&gt;Big" in QToolTip.text()
    QToolTip.hideText()
