import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.adventure.members import MarkAbsent
from atomic_desktop.ui.battle.adventure.party.check_dialog import GroupCheckDialog
from atomic_desktop.ui.battle.adventure.party.level_dialog import LevelUpDialog
from atomic_desktop.ui.widgets.prompt import call_totals
from tests.atomic.scenario import Scenario
from tests.ui.driver import LEFT, Driver


def opening(qtbot, **settings):
    table = Scenario(**settings)
    for x, name in enumerate(("Ann", "Bo", "Cy", "Di")):
        table.pc(name, (x, 1), level=4, skills={"perception": 5 * x})
    table.do(MarkAbsent((4,)))
    return Driver.opening(qtbot, table.state)


def shown(qtbot, gm, kind):
    dialog = gm.workspace.findChild(kind)
    qtbot.waitUntil(dialog.isActiveWindow)
    return dialog


def check(qtbot, gm):
    gm.key("Shift+S")
    return shown(qtbot, gm, GroupCheckDialog)


def test_the_app_rolls_a_group_check_as_one_step(qtbot):
    gm = opening(qtbot)
    before, dialog = gm.encounter, check(qtbot, gm)
    assert [row.passive.text() for row in dialog.rows] == ["10", "15", "20"]
    gm.push("Easy 10", dialog)
    gm.dice(9, 5, 1)
    gm.key("Return")
    assert [row.result.text() for row in dialog.rows] == ["9 · fails", "10 · passes", "11 · Fumble"]
    assert dialog.status.text() == "1 of 3 passes"
    gm.key("Return")
    gm.session.undo()
    assert gm.encounter is before


@pytest.mark.parametrize(("totals", "typed"), [(False, ("20", "14")), (True, ("20", "19"))])
def test_enter_goes_down_the_list_and_stops_at_an_impossible_roll(qtbot, totals, typed):
    call_totals(totals)
    gm = opening(qtbot, typed_sides=("Party",))
    dialog = check(qtbot, gm)
    gm.key("Return")
    gm.type(typed[0])
    gm.type("40")
    assert dialog.status.text().startswith("Bo: ")
    gm.type(typed[1])
    gm.dice(10)
    gm.key("Return")
    assert [it.check.total for it in gm.encounter.log if it.kind == "skill"] == [20, 19, 20]


def test_rolls_typed_as_soon_as_the_list_opens_are_kept(qtbot):
    gm = opening(qtbot)
    check(qtbot, gm)
    for roll in ("12", "3", "7"):
        for key in (*roll, "Return"):
            gm.key(key)
    assert [it.check.natural for it in gm.encounter.log if it.kind == "skill"] == [12, 3, 7]


def test_a_level_up_goes_through_everyone_as_one_step(qtbot):
    gm = opening(qtbot)
    before = gm.encounter
    gm.choose("Level up the party…")
    dialog = shown(qtbot, gm, LevelUpDialog)
    page = dialog.entries[0].page
    for trait in ("body", "mind"):
        QTest.mouseClick(page.points[trait], LEFT, pos=QPoint(6, page.points[trait].height() // 2))
    assert (page.lines["body.defense"].text(), page.lines["mind.defense"].text()) == ("10", "11")
    QTest.keyClicks(page.lines["skills.nature"], "2")
    QTest.keyClicks(page.specialty, "Keen nose")
    assert page.unspent == "HP"
    page.lines["full_hp"].setFocus()
    page.lines["full_hp"].selectAll()
    for hp in ("110", "111", "112", "113"):
        gm.type(hp)
    sheets = [token.sheet for token in gm.encounter.party]
    assert [(it.level, it.full_hp) for it in sheets] == [(5, 110), (5, 111), (5, 112), (5, 113)]
    ann = sheets[0]
    assert (ann.mind.attack, ann.body.attack, ann.skills["nature"]) == (1, 0, 2)
    assert (ann.notes, str(ann.basic_damage)) == ("Level 5 Specialty: Keen nose", "2d6")
    gm.session.undo()
    assert gm.encounter is before


def test_a_wrong_number_on_another_page_stops_the_level_up(qtbot):
    gm = opening(qtbot)
    before = gm.encounter
    gm.choose("Level up the party…")
    dialog = shown(qtbot, gm, LevelUpDialog)
    QTest.keyClicks(QApplication.focusWidget(), "many")
    QTest.mouseClick(dialog.entries[2].card, LEFT)
    gm.push("Level up", dialog)
    assert gm.encounter is before
    assert dialog.entries[0].page.isVisible() and dialog.fault.text().startswith("Full HP")
