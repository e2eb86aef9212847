"""An open roll and edits in place, with real mouse and key events."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.atlanta.driver import LEFT
from tests.ui.atlanta.test_combats import post, reopen


def keys(*each):
    """Text, or keys in angle brackets, to whatever has the focus."""
    for one in each:
        QApplication.processEvents()
        target = QApplication.activePopupWidget() or QApplication.focusWidget()
        if one.startswith("<"):
            QTest.keySequence(target, QKeySequence(one[1:-1]))
        else:
            QTest.keyClicks(target, one)


def opened(at, dice, action="Attack", who="Marcus Bell", foe="The Stoker"):
    at.drag(who, foe)
    at.press(action)
    at.enter("Dice", dice)
    return at.space.context.character


def click_spot(at, spot):
    QApplication.processEvents()
    under = at.space.roll.childAt(spot)
    QTest.mouseClick(under, LEFT, pos=under.mapFrom(at.space.roll, spot))
    QApplication.processEvents()


def place(at, name):
    button = at.find(name, at.space.roll)
    return QRect(button.mapTo(at.space.roll, QPoint()), button.size())


def test_an_invoke_stays_under_the_pointer_even_when_it_is_spent(at):
    at.space.context.set(10, "free_uses", 2)
    key = opened(at, "-2")
    spot = place(at, "Flickering Lights: free").center()
    for invokes in (1, 2, 2):
        click_spot(at, spot)
        assert len(at.combat.step_of(key).roll.invokes) == invokes
        assert at.space.roll.childAt(spot).accessibleName() == "Flickering Lights: free"
    assert at.space.roll.childAt(spot).font().strikeOut()


def test_ending_an_aspect_moves_nothing(at):
    opened(at, "+2", "Overcome")
    names = "End Choking Coal Smoke", "Take the result"
    before = [place(at, each) for each in names]
    at.press(names[0])
    assert [place(at, each) for each in names] == before
    at.press(names[1])
    assert 12 not in at.combat.aspects


def test_a_second_click_does_not_press_what_took_the_first_button_s_place(at):
    at.click_card("Marcus Bell")
    spot = place(at, "The Stoker").center() + QPoint(20, 0)
    click_spot(at, spot)
    assert at.space.roll.childAt(spot).press
    shown = at.shown(at.space.roll), at.space.context.approach
    click_spot(at, spot)
    assert (at.shown(at.space.roll), at.space.context.approach) == shown


def test_a_reroll_takes_the_dice_that_are_typed(at):
    key = opened(at, "-4")
    at.press("For a reroll")
    assert "Leave it empty, and the app rolls" in at.shown(at.space.roll)
    keys("+ + 0 -")
    at.press("Narrow Aisle: fate point")
    assert at.combat.step_of(key).roll.dice.faces == (1, 1, 0, -1)
    assert "Leave it empty" not in at.shown(at.space.roll), "the next invoke is for +2 again"
    at.press("For a reroll")
    keys("+3", "<Return>", "<Down>", "<Return>")
    roll = at.combat.step_of(key).roll
    assert (roll.dice.sum, roll.invokes[1].name) == (3, "Flickering Lights")


def test_tab_goes_from_number_to_number(at):
    at.push("Power", at.card("The Stoker"))
    keys("5", "<Tab>", "6", "<Tab>", "lots", "<Tab>", "7", "<Shift+Backtab>", "<Shift+Backtab>")
    keys("8", "<Return>")
    stoker = at.card("The Stoker").piece
    assert (stoker.power, stoker.tactics, stoker.danger) == (8, 6, 7)
    at.push("Fate points", at.card("Marcus Bell"))
    keys("<Shift+Backtab>", "4", "<Return>")
    assert at.card("Odessa Pike").piece.approaches[5].rating == 4


def test_a_name_outlasts_a_click_elsewhere_and_a_save(at, tmp_path):
    opened(at, "+4", "Create Advantage", "June Okafor")
    keys("Blessed")
    at.click_card("Odessa Pike")
    at.click_card("June Okafor")
    keys("<End>", " Ground")
    at.window.document.save(path := tmp_path / "train.atomic")
    at.window.document.finish_saving()
    keys("<Ctrl+S>")
    at.window.document.finish_saving()
    at.window.show_welcome()
    at.window.open_file(path)
    assert "The aspect is Blessed Ground" in post(at)
    at.click_card("June Okafor")
    at.press("Choice 1")
    assert "Blessed Ground | 2 free" in at.shown(at.space.scene)


def test_a_correction_leaves_the_choice_to_the_player(at, tmp_path):
    key = opened(at, "-4")
    at.press("Take the result")
    at.push("Correct a roll")
    at.fill("Dice", "+1")
    assert "Marcus Bell must choose" in at.shown(at.dialog.preview)
    at.push("Apply the correction")
    assert "Must choose: 1 success, face the consequences; or a boost" in post(at)
    reopen(at, tmp_path / "train.atomic")
    at.click_card("Marcus Bell")
    at.press("Choice 2")
    assert not at.combat.owed and any(each.holder == key for each in at.combat.aspects.values())


def test_one_click_tells_the_size_of_a_hidden_hit(at):
    at.space.context.set(7, "hidden", ("danger",))
    opened(at, "-4")
    at.press("Take the result")
    at.roll("-2", "Force")
    assert "shifts" not in post(at)
    at.press("Tell the size of this hit in the post")
    shifts = at.combat.owed[0].amount
    assert f"Must absorb {shifts} shifts" in post(at)
    at.push("Post")
    at.push(f"Tell Marcus Bell’s hit of {shifts}")
    assert "shifts" not in post(at)


def test_the_log_and_the_forms_are_plain(at):
    at.push("Add character")
    keys("Dex", "<Return>")
    assert at.combat.log[-1].what == "Character is now called Dex"
    opened(at, "- - 0 +")
    assert "−\xa0−\xa00\xa0+" in at.space.log.text()
    for button in ("Add a trigger", "Consequences"):
        at.push(button, at.card("The Stoker"))
        assert at.dialog.windowTitle().startswith("The Stoker’s")
        at.push("Cancel")
