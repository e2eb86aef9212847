"""Each Build tool, with real mouse and key events."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QLineEdit, QScrollArea, QSpinBox

from atomic_desktop.atomic.commands.initiative import StartBattle
from atomic_desktop.atomic.commands.setup import AddToken
from atomic_desktop.atomic.model.encounter import Encounter, Settings
from atomic_desktop.board.editing import walls
from atomic_desktop.board.editing.openings import add_opening
from atomic_desktop.board.editing.props import footprint
from atomic_desktop.board.editing.rooms import add_room
from atomic_desktop.board.editing.segments import middle
from atomic_desktop.board.editing.shapes import floor_of, rectangle
from atomic_desktop.board.model.board import CHASM, Board, Ground, Material
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.files.library.starter import starter_characters
from atomic_desktop.ui.battle.canvas.tool import Tool
from tests.ui.driver import LEFT, RIGHT

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
EMPTY = Board(width=20, height=14)
ROOM = add_opening(add_room(EMPTY, rectangle((2, 2, 8, 6))), (8, 3.5), "plain")


@pytest.fixture
def build(gm):
    def start(board=EMPTY, tool="V", **fields):
        at = gm(Encounter(board=board, **fields), mode="build")
        at.key(tool)
        return at

    yield start
    QApplication.clipboard().clear()


def board(at):
    return at.encounter.board


def floors(at):
    return [floor_of(room).bounds for room in board(at).rooms]


def area(at):
    return sum(floor_of(room).area for room in board(at).rooms)


def add_token(at, space):
    at.session.perform(AddToken(starter_characters()[0], space))
    return max(at.encounter.tokens)


def test_room_shows_as_it_is_dragged_and_is_one_undo_step(build):
    at = build(tool="R")
    at.push("Marble")
    at.press((2.0, 2.0))
    at.hover((8.0, 6.0))
    assert len(at.canvas.renderer.board.rooms) == 1 and board(at) is EMPTY
    at.canvas.grab()
    at.release((8.0, 6.0))
    assert floors(at) == [(2, 2, 8, 6)] and board(at).rooms[0].material == Material.MARBLE
    at.drag((6, 4), (9, 9), keys=CTRL)
    assert area(at) == 20
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert board(at) is EMPTY


def test_corridor_round_room_and_cave_join_up(build):
    at = build(ROOM, "U")
    at.drag((12.0, 7.0), (18.0, 13.0))
    assert floors(at)[1] == (12, 7, 18, 13) and area(at) == pytest.approx(24 + 28, abs=0.5)
    at.key("C")
    at.drag((4, 4), (4, 9), (14, 9))
    assert len(floors(at)) == 3 and Wall(4, 6, 4, 10) in list(board(at).walls)
    at.key("A")
    at.drag((11, 1), (17, 1), (17, 5), (11, 5), (11, 2))
    assert board(at).rooms[-1].material == Material.CAVE and area(at) > 80


def test_walls_by_drag_by_clicks_and_free(build):
    at = build(tool="W")
    at.drag((1.2, 1.1), (5.8, 0.9))
    for corner in (10.0, 2.0), (14.0, 2.0), (14.0, 6.0), (10.0, 2.0):
        at.click(corner)
    assert set(board(at).walls) == {
        Wall(1, 1, 6, 1), Wall(10, 2, 14, 2), Wall(14, 2, 14, 6), Wall(10, 2, 14, 6),
    }  # fmt: skip
    at.drag((2.4, 9.4), (5.6, 9.6), keys=SHIFT)
    (free,) = board(at).walls.near((2, 9, 6, 10))
    assert free[:4] == pytest.approx((2.4, 9.4, 5.6, 9.6), abs=0.05)


def test_doors_windows_low_walls_and_gaps(build):
    at = build(ROOM, "D")
    at.push("Secret")
    at.click((4.5, 2.1))
    at.drag((12.0, 3.0), (14.0, 3.0))
    assert {middle(d) for d in board(at).doors if d.kind == "secret"} == {(4.5, 2), (13, 3)}
    at.key("B")
    at.drag((3.5, 6.0), (5.5, 6.0))
    at.push("Low wall")
    at.click((2.0, 3.5))
    at.push("Gap")
    at.click((8.0, 3.5))
    assert {Wall(3, 6, 6, 6, "window"), Wall(2, 3, 2, 4, "low")} <= set(board(at).walls)
    assert len(board(at).doors) == 2


def test_a_click_in_a_corridor_puts_a_door_across_it(build):
    at = build(add_room(ROOM, rectangle((7, 4, 14, 5))), "D")
    at.click((8.0, 4.5))
    at.click((11.1, 4.5))
    at.click((12.5, 4.1))
    assert {middle(door) for door in board(at).doors} >= {(8, 4.5), (11, 4.5), (12.5, 4)}


def test_a_blank_map_starts_with_the_room_tool(gm):
    at = gm(Encounter(), mode="build")
    at.drag((2, 2), (5, 5))
    assert floors(at) == [(2, 2, 6, 6)]


def test_editing_in_mid_battle_keeps_the_turn_and_frees_a_buried_token(build):
    at = build(ROOM, "P")
    token = add_token(at, (3, 3))
    at.dice(10)
    at.session.perform(StartBattle())
    turn = at.encounter.turn
    at.click((3, 3))
    assert turn and at.encounter.turn == turn
    assert board(at).props and at.encounter.tokens[token].space != (3, 3)


def test_props_lights_and_the_eraser(build):
    at = build(ROOM, "P")
    at.click((4, 4))
    at.push("Tree")
    at.drag((11, 3), (12, 4))
    pillar, tree = board(at).props
    assert (pillar.kind, tree.kind) == ("pillar", "tree")
    assert footprint(tree) == pytest.approx((11, 3, 13, 5), abs=0.01)
    at.key("I")
    at.click((15, 9))
    assert [light.at for light in board(at).lights] == [(15.5, 9.5)]
    at.key("E")
    at.click((6, 4))
    at.click((4, 4))
    at.drag((10, 1), (17, 11))
    assert board(at) == ROOM
    at.click((8.0, 3.5))
    assert board(at).doors == () and len(board(at).walls) == 4


def test_painting_by_brush_rectangle_and_fill(build):
    at = build(ROOM, "X")
    at.drag((10, 1), (11, 12))
    at.drag((10, 5), (11, 5), keys=CTRL)
    assert (board(at).heights.window(0, 0, 20, 14) == CHASM).sum() == 22
    at.key("H")
    at.push("Fill")
    at.click((4, 4))
    assert (board(at).heights.window(0, 0, 20, 14) == 2).sum() == 24
    at.key("G")
    at.drag((13, 2), (17, 2), (17, 4))
    assert (board(at).ground.window(0, 0, 20, 14) == Ground.WATER).sum() == 7
    at.key("T")
    at.push("Sand")
    at.click((1, 9))
    assert board(at).materials[1, 9] == Material.SAND
    at.key("Ctrl+Z")
    at.key("Ctrl+Z")
    assert not board(at).ground.tiles and board(at).heights[4, 4] == 2


def test_labels_and_notes_are_typed_in_place(build):
    at = build(tool="L")
    at.click((5, 5))
    at.type("Red <b>Hall")
    at.key("N")
    at.click((12, 5))
    at.type("A trap")
    at.click((12, 9))
    QTest.keyClicks(QApplication.focusWidget(), "dropped")
    at.key("Esc")
    assert [it.text for it in board(at).labels] == ["Red <b>Hall"]
    assert [page.text for page in at.encounter.pages] == ["A trap"]
    assert [pin.at for pin in at.encounter.pins] == [(12.5, 5.5)]
    at.key("V")
    QTest.mouseDClick(at.canvas, LEFT, pos=at.canvas.to_screen((5.5, 5.5)).toPoint())
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    at.type("Hall")
    assert {it.text for it in board(at).labels} == {"Hall"}


@pytest.mark.parametrize("key", "VERCUAWDBPTGHXLNIM")
def test_esc_aborts_any_drag(build, key):
    at = build(ROOM, key)
    at.hover((5, 4))
    at.canvas.grab()
    at.press((4.5, 2.0))
    at.hover((12, 9))
    at.canvas.grab()
    at.key("Esc")
    assert at.canvas.renderer.board is ROOM
    at.release((12, 9))
    assert board(at) is ROOM and at.session.history.undo_label is None


def test_select_drags_a_side_a_corner_a_door_and_a_room(build):
    at = build(ROOM)
    at.drag((8.0, 5.0), (10.0, 5.0))
    assert floors(at) == [(2, 2, 10, 6)] and middle(board(at).doors[0]) == (10, 3.5)
    at.drag((10.0, 3.5), (5.5, 2.0))
    assert middle(board(at).doors[0]) == (5.5, 2)
    at.click((4, 4))
    at.drag((10.0, 6.0), (11.0, 8.0))
    assert floors(at) == [(2, 2, 11, 8)]
    at.drag((4, 4), (7, 6))
    assert floors(at) == [(5, 4, 14, 10)] and middle(board(at).doors[0]) == (8.5, 4)
    at.key("Left")
    assert floors(at) == [(4, 4, 13, 10)]


def test_select_changes_kind(build):
    at = build(ROOM)
    at.click((8.0, 3.5))
    at.push("Window", at.workspace.build.dock.findChild(QScrollArea))
    assert Wall(8, 3, 8, 4, "window") in list(board(at).walls)
    at.push("Locked door")
    at.push("Open")
    assert [(door.kind, door.open) for door in board(at).doors] == [("locked", True)]


def test_select_changes_a_light_and_stretches_a_prop(build):
    at = build(ROOM, "I")
    at.click((12, 5))
    at.key("P")
    at.click((4, 4))
    at.key("V")
    at.click((12, 5))
    at.push("Blue")
    QApplication.processEvents()
    (spin,) = [it for it in at.workspace.build.dock.findChildren(QSpinBox) if it.isVisible()]
    QTest.keyClick(spin, Qt.Key.Key_Up)
    assert [(light.colour, light.range) for light in board(at).lights] == [("#8fc7ff", 7)]
    at.click((4, 4))
    at.drag((4.0, 4.0), (3.0, 3.0))
    assert footprint(board(at).props[0]) == pytest.approx((3, 3, 5, 5), abs=0.01)


def test_copy_paste_duplicate_and_delete(build, qtbot):
    at = build(ROOM)
    with qtbot.waitSignal(at.workspace.paste_other):
        at.key("Ctrl+V")
    at.drag((1, 1), (9, 7))
    at.key("Ctrl+C")
    at.hover((5.0, 10.0))
    at.key("Ctrl+V")
    at.key("Ctrl+D")
    assert floors(at) == [(2, 2, 8, 6), (2, 8, 8, 12), (8, 8, 14, 12)]
    assert len(board(at).doors) == 3
    at.key("Del")
    assert len(floors(at)) == 2
    at.key("Ctrl+A")
    at.key("Del")
    assert board(at) == EMPTY


def test_tokens_move_and_go_with_the_things_in_one_step(build):
    at = build(ROOM)
    token = add_token(at, (3, 3))
    at.drag((3, 3), (5, 4))
    assert (at.context.selection, at.encounter.tokens[token].space) == ((token,), (5, 4))
    at.click((5, 4), button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert any("Edit sheet" in action.text() for action in menu.actions())
    menu.close()
    at.drag((1, 1), (9, 7))
    at.drag((3, 3), (12, 3))
    assert (at.encounter.tokens[token].space, floors(at)) == ((14, 4), [(11, 2, 17, 6)])
    before = at.encounter
    QTest.keyClick(at.canvas, Qt.Key.Key_Delete)
    assert not at.encounter.tokens and board(at) == EMPTY
    at.session.undo()
    assert at.encounter is before


def test_resize_moves_tokens_with_the_map(build):
    at = build(ROOM)
    token = add_token(at, (3, 3))
    at.push("Resize")
    dialog = at.workspace.findChild(QDialog)
    left = next(it for it in dialog.findChildren(QSpinBox) if it.accessibleName() == "Left")
    left.setValue(490)
    assert not at.button("OK", dialog).isEnabled()
    left.setValue(4)
    at.push("OK", dialog)
    assert (board(at).width, floors(at)) == (24, [(6, 2, 12, 6)])
    assert at.encounter.tokens[token].space == (7, 3)


def test_the_ground_outside(build):
    at = build()
    at.choose("Grass")
    assert board(at).backdrop == Material.GRASS


def test_a_limit_is_refused_by_name(build, monkeypatch):
    monkeypatch.setattr(walls, "MOST_WALLS", 6)
    at = build(ROOM, "R")
    at.drag((11, 3), (14, 6))
    assert board(at) is ROOM and "at most 6 walls" in at.session.refusal.reason


@pytest.mark.parametrize("mode", ["build", "play"])
def test_the_ruler_measures_and_hands_the_canvas_back(gm, mode):
    at = gm(Encounter(settings=Settings(space_length=1.5, space_unit="m")), mode=mode)
    tool = at.canvas.tool
    at.key("M")
    at.drag((2, 2), (7, 4))
    assert at.canvas.tool.reading == "5 Spaces · 7.5 m"
    at.click((7, 6), SHIFT)
    assert at.canvas.tool.reading == "7 Spaces · 10.5 m"
    at.key("Esc")
    assert at.canvas.tool is tool


def test_the_palette_and_its_keys_belong_to_build(build):
    at = build(tool="R")
    room = at.canvas.tool
    at.key("Ctrl+2")
    at.key("R")
    assert at.canvas.tool is not room and not at.workspace.build.dock.isVisible()
    at.key("Ctrl+1")
    assert at.canvas.tool is room and at.workspace.build.dock.isVisible()


def test_a_room_that_a_corridor_joins_is_still_selected_alone(build):
    at = build(add_room(ROOM, rectangle((12, 2, 16, 6))), "C")
    at.drag((6, 4), (13, 4))
    at.key("V")
    at.click((14, 3))
    at.push("Marble")
    assert {floor_of(room).bounds: room.material for room in board(at).rooms} == {
        (2, 2, 8, 6): Material.FLAGSTONE,
        (8, 4, 12, 5): Material.FLAGSTONE,
        (12, 2, 16, 6): Material.MARBLE,
    }


def test_the_tools_wait_until_build_is_entered_but_the_ruler_does_not(gm):
    at = gm(Encounter(board=ROOM), mode="play")
    assert not at.workspace.build.dock.findChildren(QScrollArea)
    at.key("M")
    at.drag((3, 3), (7, 3))
    assert at.canvas.tool.reading.startswith("4 Spaces")
    at.key("Ctrl+1")
    at.key("R")
    at.drag((10.0, 2.0), (14.0, 6.0))
    assert len(floors(at)) == 2


def test_a_tool_from_elsewhere_shows_its_own_hint_in_the_palette(build):
    at, visitor = build(tool="H"), Tool()
    visitor.hint = "Click what to hide."
    at.canvas.tools.take_up(visitor)
    page = at.workspace.build.dock.findChild(QScrollArea).widget()
    assert [label.text() for label in page.findChildren(QLabel)] == [visitor.hint]
