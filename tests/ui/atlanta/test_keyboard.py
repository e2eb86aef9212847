"""The table without a mouse, and as a screen reader meets it."""

from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit

from tests.ui.atlanta.test_open_roll import keys, opened


def tab_stops(count, key="<Tab>"):
    for _ in range(count):
        keys(key)
        yield QApplication.focusWidget().accessibleName()


def test_tab_follows_the_reading_order_even_for_a_chip_made_later(at):
    at.space.context.set(1, "setback", 2)
    at.find("Doomed", at.card("Odessa Pike")).setFocus()
    assert list(tab_stops(4)) == ["Next target +2", "Salt and Iron", "Name", "Scale"]
    assert at.card("Marcus Bell").isAncestorOf(QApplication.focusWidget())
    assert list(tab_stops(2, "<Shift+Backtab>")) == ["Name", "Salt and Iron"]


def test_a_whole_roll_by_keyboard(at):
    at.find("Name", at.card("Marcus Bell")).setFocus()
    keys("<Space>")
    assert list(tab_stops(2)) == ["The Conductor", "The Stoker"]
    keys("<Return>", "+4", "<Return>")
    assert at.combat.step_of(2).roll.dice.sum == 4
    keys("<Return>")
    assert at.combat.opponents[7].successes == 1


def test_the_focus_stays_on_a_chip_through_its_own_change(at):
    (box := at.find("Stress 2", at.card("Marcus Bell"))).setFocus()
    keys("<Space>")
    assert at.combat.characters[2].stress == 2 and box.hasFocus() and box.isChecked()
    (power := at.find("Power", at.card("The Stoker"))).setFocus()
    keys("<Return>", "5", "<Return>", "<Space>", "9", "<Esc>")
    assert at.combat.opponents[7].power == 5 and power.hasFocus()


def test_the_focus_is_drawn(at):
    opened(at, "+2", "Overcome")
    for name in ("For +2", "Take back", "Take the result", "Add character"):
        button = at.find(name)
        plain = button.grab().toImage()
        button.setFocus()
        assert button.grab().toImage() != plain, name


def test_a_screen_reader_gets_names_values_and_states(at):
    opened(at, "+2", "Overcome")
    page = at.space.centralWidget()
    controls = (*page.findChildren(QAbstractButton), *page.findChildren(QLineEdit))
    assert all(each.accessibleName() for each in controls if each.isVisible())
    power = QAccessible.queryAccessibleInterface(at.find("Power", at.card("The Stoker")))
    assert power.text(QAccessible.Text.Name) == "Power"
    assert power.text(QAccessible.Text.Description) == "2"
    at.push("In Peril", at.card("Marcus Bell"))
    condition = QAccessible.queryAccessibleInterface(at.find("In Peril", at.card("Marcus Bell")))
    assert condition.state().checked
