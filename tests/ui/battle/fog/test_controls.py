from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.ui.battle.fog.mask_dialog import MaskDialog
from atomic_desktop.ui.widgets.forms.form import FormLine
from tests.atomic.dungeon import FIRST, SECRET, Dungeon
from tests.ui.driver import RIGHT

CTRL = Qt.KeyboardModifier.ControlModifier


def pick(menu, text):
    (entry,) = [each for each in menu.actions() if each.text() == text]
    entry.trigger()
    menu.close()


def names(at):
    return [token.name for token in players_view(at.encounter).view.tokens]


def test_undoing_a_move_brings_back_position_movement_and_fog(gm):
    table = Dungeon()
    table.npc("Ghoul", (11, 1))
    table.swing(FIRST)
    table.start()
    at = gm(table.state)
    before, veil = players_view(at.encounter), at.canvas.view.fog
    assert [token.unseen for token in at.canvas.view.tokens] == [False, True]
    at.drag((4, 4), (8, 5))
    assert at.encounter.turn.moved == 4 and at.canvas.view.fog != veil
    at.key("Ctrl+Z")
    assert at.encounter.tokens[table.hero].space == (4, 4) and at.encounter.turn.moved == 0
    assert at.canvas.view.fog == veil and players_view(at.encounter) == before


def test_the_three_tools_reveal_and_cover_in_one_step_each(gm):
    at = gm(Dungeon(mode="none").state)
    mover = at.canvas.tool

    def explored(*spaces):
        return [at.encounter.fog.explored.has(space) for space in spaces]

    at.key("Ctrl+Shift+L")
    at.click((12, 3))
    assert explored((9, 1), (16, 8), (8, 4), (17, 7)) == [True, True, False, False]
    assert at.button("Fog").text() == "Fog: by hand"
    at.key("Ctrl+Shift+R")
    at.drag((13, 5), (11, 3), keys=CTRL)
    assert explored((11, 3), (13, 5), (14, 5)) == [False, False, True]
    at.key("Ctrl+Shift+B")
    at.drag((2, 2), (6, 2), (6, 6))
    assert explored((4, 2), (6, 5), (3, 5)) == [True, True, False]
    at.key("Ctrl+Z")
    assert explored((4, 2), (14, 5)) == [False, True]
    at.key("Esc")
    assert at.canvas.tool is mover
    at.choose("Reveal all")
    assert explored((0, 0), (25, 13)) == [True, True]
    at.choose("Cover all")
    assert not at.encounter.fog.explored.tiles


def test_a_dark_map_and_a_torch(gm):
    at = gm(Dungeon(mode="none").state)
    at.choose("Dark map")
    assert at.button("Fog").text() == "Fog: dark" and not at.encounter.fog.explored.has((7, 4))
    at.click((4, 4))
    lights = at.workspace.menu("token.light")
    lights.popup(at.canvas.pos())
    pick(lights, "Torch, 6 Spaces")
    assert at.encounter.fog.explored.has((7, 4))


def test_a_token_is_masked_and_unmasked(gm):
    table = Dungeon()
    table.npc("Vampire", (6, 6))
    at = gm(table.state)
    at.click((6, 6), button=RIGHT)
    pick(QApplication.activePopupWidget(), "Public name and art…")
    dialog = at.workspace.findChild(MaskDialog)
    dialog.findChild(FormLine).setText("Old monk")
    at.push("Save", dialog)
    assert names(at) == ["Hero", "Old monk"] and at.canvas.view.tokens[1].masked
    at.click((6, 6), button=RIGHT)
    pick(QApplication.activePopupWidget(), "Unmask")
    assert names(at) == ["Hero", "Vampire"]


def test_a_secret_door_is_unmasked_where_it_is_or_from_the_menu(gm):
    at = gm(Dungeon().state)
    at.click((3.5, 9.0), button=RIGHT)
    pick(QApplication.activePopupWidget(), "Unmask this secret door")
    assert SECRET.but(kind="plain") in players_view(at.encounter).view.board.doors
    at.session.undo()
    at.choose("Unmask the nearest secret door")
    assert SECRET not in at.encounter.board.doors


def test_a_key_makes_the_next_roll_private_and_the_button_says_so(gm):
    at = gm(Dungeon().state)
    at.key("Ctrl+Shift+P")
    assert at.encounter.secrecy.private == "next" and at.button("Fog").text() == "Private roll"
    at.key("Ctrl+Shift+P")
    assert at.button("Fog").text() == "Fog: by sight"
