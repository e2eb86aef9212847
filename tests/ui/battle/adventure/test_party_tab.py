import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from atomic_desktop.atomic.commands.adventure.scenes import AddScene, blank_scene
from atomic_desktop.atomic.commands.fog import SetFog
from atomic_desktop.ui.battle.adventure.scenes.titles import scene_title
from atomic_desktop.ui.battle.library.place_tool import PlaceTool
from tests.atomic.scenario import Scenario, play, sheet
from tests.ui.driver import LEFT, Driver

ANN, BO = 1, 3


@pytest.fixture
def gm(qtbot):
    table = Scenario()
    for x, name in enumerate(("Ann", "Bo", "Cy", "Di", "Ed", "<b>Flo")):
        table.give(table.pc(name, (x, 1), skills={"perception": x}), "defenses", amount=2, rounds=3)
    table.do(AddScene(play(blank_scene("Cave"), SetFog("sight", False))))
    gm = Driver.opening(qtbot, table.state)
    gm.key("Ctrl+4")
    QApplication.processEvents()
    gm.panel, gm.cave = gm.workspace.adventure.parts.party, table.state.scenes[1].id
    return gm


def from_menu(gm, member, *entries):
    QTest.mouseClick(gm.button("More", gm.panel.cards[member]), LEFT)
    menu = QApplication.activePopupWidget()
    for text in entries:
        (action,) = (each for each in menu.actions() if each.text() == text)
        menu.setActiveAction(action)
        if inner := menu.menuInAction(action):
            menu = inner
        else:
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def type_hp(gm, member, text):
    QTest.mouseClick(gm.panel.cards[member].hp, LEFT)
    gm.type(text)


def test_six_members_show_their_numbers_without_scrolling(gm):
    card = gm.panel.cards[BO]
    assert [each.text() for each in card.numbers] == ["12", "12", "12", "11"]
    assert (card.hp.text(), card.note.text()) == ("100 / 100", "Defenses +2")
    assert gm.panel.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_click_selects(gm):
    QTest.mouseClick(gm.panel.cards[BO], LEFT, pos=QPoint(10, 10))
    assert gm.context.selection == (BO,)


def test_hp_is_typed_and_all_rest_from_another_scene(gm):
    gm.context.open_scene(gm.cave)
    type_hp(gm, BO, "-12")
    assert gm.panel.cards[BO].hp.text() == "88 / 100"
    type_hp(gm, ANN, "lots")
    assert gm.panel.cards[ANN].hp.property("role") == "bad"
    gm.key("Esc")
    gm.push("Rest", gm.panel)
    assert {token.hp for token in gm.encounter.party} == {100}
    assert gm.encounter.open_scene == gm.cave


def test_absent_and_back_in_one_click(gm):
    from_menu(gm, BO, "Absent tonight")
    assert BO not in gm.encounter.tokens
    assert gm.panel.cards[BO].note.text().startswith("Absent")
    gm.push("Rejoin", gm.panel)
    assert BO in gm.encounter.tokens


def test_the_party_goes_where_the_gm_points_and_one_stays_behind(gm):
    gm.context.open_scene(gm.cave)
    before = gm.encounter
    gm.push("Put here")
    gm.hover((8, 8))
    assert len(gm.canvas.tools.current.ghosts) == 6
    assert gm.encounter is before
    gm.click((8, 8))
    assert (gm.encounter.party_scene, len(gm.encounter.tokens)) == (gm.cave, 6)
    title = scene_title(gm.encounter, 0)
    from_menu(gm, BO, "Stays behind in", title)
    assert gm.panel.cards[BO].note.text().startswith(f"In {title}")
    assert gm.encounter.elsewhere[BO].token.space == (1, 1)


@pytest.mark.parametrize("mode", ["play", "build"])
def test_delete_and_a_drop_from_the_library_neither_lose_nor_double_a_member(gm, mode):
    type_hp(gm, BO, "-12")
    gm.context.set_mode(mode)
    gm.context.select((BO,))
    gm.canvas.setFocus()
    gm.key("Del")
    assert (len(gm.encounter.tokens), len(gm.encounter.party)) == (5, 6)
    for space in ((6, 6), (9, 6)):
        at = QPointF(gm.canvas.mapToGlobal(gm._pixel(space)))
        PlaceTool(gm.context).drop(sheet("Bo", rank="pc"), at, hidden=False)
        bo = gm.encounter.tokens[BO]
        assert (bo.space, bo.hp, len(gm.encounter.party)) == (space, 88, 6)


def test_rest_works_in_build_but_not_while_the_party_fights_elsewhere(gm):
    gm.key("Ctrl+1")
    gm.push("Rest", gm.panel)
    assert not any(token.effects for token in gm.encounter.party)
    gm.key("Ctrl+2")
    gm.dice(*range(1, 7))
    gm.push("Roll Reaction")
    gm.workspace.context.open_scene(gm.cave)
    assert not gm.workspace.action_by_id("rest").isEnabled()
