import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from atomic_desktop.atomic.commands.setup import EditSheet
from atomic_desktop.files.library.starter import CHARACTERS, open_library
from tests.ui.battle.sheets.driver import (
    LEFT,
    READY,
    activate,
    cast,
    click,
    dialog,
    fill,
    give_file,
    pick_entry,
)

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def at(gm):
    at = gm(cast(), mode="build")
    at.panel = at.workspace.library.panel
    return at


@pytest.fixture
def kept(own_folders):
    """What the next run of the app would find, by name."""
    return lambda: {it.name: it for it in open_library(own_folders / "library").entries.values()}


def names(at):
    return [token.name for token in at.encounter.tokens.values()]


def listed(at):
    return [sheet.name for _, sheet in at.panel.list_view.shown]


def first_row(at, search):
    fill(at.panel, {"Search": search})
    list_view = at.panel.list_view
    return list_view.viewport(), list_view.visualRect(list_view.model().index(0)).center()


def carry(at, search, point):
    """Returns what lets go."""
    view, start = first_row(at, search)
    end = view.mapFromGlobal(at.canvas.mapToGlobal(at.canvas.to_screen(point).toPoint()))
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, end)
    return lambda: QTest.mouseRelease(view, LEFT, pos=end)


def test_a_drag_shows_a_ghost_where_the_token_then_lands(at):
    carry(at, "wolf", (4.5, 5.5))()
    let_go = carry(at, "wolf", (4.5, 5.5))
    ghost = at.panel.placer.ghost
    assert names(at) == ["Moor Wolf"] and ghost.body.space != (4, 5)
    let_go()
    assert names(at) == ["Moor Wolf 1", "Moor Wolf 2"]
    assert [token.space for token in at.encounter.tokens.values()] == [(4, 5), ghost.body.space]
    assert at.panel.placer.ghost is None and at.canvas.hasFocus()


def test_a_large_one_is_held_by_its_middle(at):
    carry(at, "furnace", (6.1, 5.9))()
    assert at.context.selected_tokens[0].space == (5, 5)


def test_esc_or_a_drop_off_the_map_adds_nobody(at):
    let_go = carry(at, "wolf", (4.5, 5.5))
    at.key("Esc")
    assert at.panel.placer.ghost is None
    let_go()
    carry(at, "wolf", (4.5, -1.5))()
    assert names(at) == []


def test_a_double_click_adds_one(at):
    view, row = first_row(at, "hedda")
    QTest.mouseClick(view, LEFT, pos=row)
    QTest.mouseDClick(view, LEFT, pos=row)
    assert names(at) == ["Hedda Stonewake"]


def test_search_reads_names_levels_ranks_and_notes(at):
    fill(at.panel, {"Search": "undead level 6"})
    assert listed(at) == ["Barrow Walker", "Candle Wraith"]
    fill(at.panel, {"Search": "EPIC sci"})
    assert listed(at) == ["Mother Lattice"]


def test_in_play_it_borrows_the_inspectors_place(at):
    library, inspector = at.workspace.library.dock, at.workspace.inspector.dock
    assert library.isVisible() and inspector.isVisible()
    at.context.set_mode("play")
    assert not library.isVisible()
    at.key("Ctrl+L")
    assert library.isVisible() and not inspector.isVisible()
    QTest.keyClicks(QApplication.focusWidget(), "bandit")
    for key in ("Down", "Return", "Return", "Esc"):
        at.key(key)
    assert names(at) == ["Toll Bandit 1", "Toll Bandit 2"]
    assert inspector.isVisible() and not library.isVisible() and at.canvas.hasFocus()
    at.key("Ctrl+L")
    at.canvas.setFocus()
    at.key("H")
    assert inspector.isVisible() and not library.isVisible()


def test_a_quick_npc_is_kept_and_placed(at, kept):
    at.context.set_mode("play")
    at.key("Ctrl+K")
    fill(dialog(), {"Name": "Thug", "Level": 9, "Full HP": 90, "Body": 8, "Bonus": 6})
    at.key("Return")
    thug = at.encounter.named("Thug").sheet
    assert (thug.body.defense, thug.body.attack, thug.speed, thug.reaction) == (24, 14, 7, 8)
    assert kept()["Thug"] == thug
    assert at.workspace.inspector.dock.isVisible()


def test_new_edit_and_duplicate(at, kept):
    click(at.panel, "New character")
    dialog()
    at.type("Ash")
    for entry, values in (("Edit…", {"Level": 3}), ("Duplicate…", {"Name": "Elm"})):
        click(at.panel, "More")
        pick_entry(entry)
        fill(dialog(), values)
        at.key("Return")
    assert len(kept()) == len(listed(at)) == 32
    assert kept()["Ash"].level == kept()["Elm"].level == 3


def test_del_in_the_list_spares_the_token_and_can_be_undone(at, kept):
    view, row = first_row(at, "wolf")
    at.key("Return")
    QTest.mouseClick(view, LEFT, pos=row)
    at.key("Del")
    assert "Moor Wolf" not in kept() and names(at) == ["Moor Wolf"]
    click(at.panel, "Undo in the library")
    assert kept()["Moor Wolf"] == READY["Moor Wolf"] and listed(at) == ["Moor Wolf"]


def test_a_numbered_token_updates_its_entry(at, kept):
    at.panel.placer.add(READY["Moor Wolf"], READY["Moor Wolf"])
    at.context.select([2])
    at.session.perform(EditSheet(2, at.encounter.tokens[2].sheet.but(level=8)))
    at.choose("Update the library from this token")
    assert len(kept()) == 30 and kept()["Moor Wolf"].level == 8
    click(at.panel, "Undo in the library")
    assert len(listed(at)) == 30 and kept()["Moor Wolf"].level == 4


def test_export_and_import(at, kept, tmp_path):
    path = tmp_path / "cast.json"
    at.choose("Export all characters…")
    give_file(path)
    sheets = CHARACTERS.read(path).characters
    assert len(sheets) == 30
    CHARACTERS.write([*sheets[:2], sheets[2].but(name="New"), sheets[3].but(level=0)], path)
    at.choose("Import characters…")
    give_file(path)
    assert "Character 4 (Brother Tamsin): level" in dialog().text()
    at.key("Return")
    assert at.panel.notice.text() == "Imported 1 character; 2 already here"
    assert set(kept()) == {*READY, "New"}


def test_a_sheet_that_cannot_be_kept_stays_open(at, own_folders):
    (own_folders / "library").write_text("a file is in the way")
    click(at.panel, "New character")
    editor = dialog()
    at.type("Ash")
    assert editor.isVisible() and "could not be changed" in editor.fault.text()
    editor.done(0)


def test_another_copys_work_and_damaged_files_show_on_coming_back(at, own_folders):
    click(at.panel, "New character")
    editor = dialog()
    other = open_library(own_folders / "library")
    other.add(READY["Moor Wolf"].but(name="Fen Wolf"))
    (other.folder / "bad.json").write_text("{")
    QTest.keyClick(editor, Qt.Key.Key_Escape)
    activate(at.workspace)
    assert "Fen Wolf" in listed(at)
    at.push("1 file could not be read")
    assert "bad.json: It is damaged" in dialog().text()
    at.key("Return")


def row_at(at, row):
    list_view = at.panel.list_view
    return list_view.visualRect(list_view.model().index(row)).center()


@pytest.mark.parametrize("held", [Qt.KeyboardModifier.NoModifier, CONTROL])
def test_a_drag_places_all_that_are_selected_as_one_step(at, held):
    view = at.panel.list_view.viewport()
    for row in range(3):
        QTest.mouseClick(view, LEFT, CONTROL, row_at(at, row))
    end = view.mapFromGlobal(at.canvas.mapToGlobal(at.canvas.to_screen((4.5, 5.5)).toPoint()))
    QTest.mousePress(view, LEFT, held, row_at(at, 1))
    QTest.mouseMove(view, end)
    QTest.mouseRelease(view, LEFT, pos=end)
    assert sorted(names(at)) == listed(at)[:3]
    assert at.context.token_at((4, 5)).name == listed(at)[1]
    at.key("Ctrl+Z")
    assert names(at) == []


@pytest.mark.parametrize("focus", ["Characters", "Search", "Map"])
def test_deletions_undo_in_turn_with_the_map_wherever_the_focus_is(at, kept, focus):
    def delete(search):
        view, row = first_row(at, search)
        QTest.mouseClick(view, LEFT, pos=row)
        at.panel.list_view.setFocus()
        at.key("Del")

    def there():
        return "Moor Wolf" in kept(), names(at), "Hedda Stonewake" in kept()

    delete("moor wolf")
    carry(at, "toll bandit", (4.5, 5.5))()
    delete("hedda")
    {"Characters": at.panel.list_view, "Search": at.panel.search, "Map": at.canvas}[
        focus
    ].setFocus()
    bandit = ["Toll Bandit"]
    steps = [(False, bandit, False), (False, bandit, True), (False, [], True), (True, [], True)]
    for key, wanted in (("Ctrl+Z", steps[1:]), ("Ctrl+Y", steps[-2::-1])):
        for step in wanted:
            at.key(key)
            assert there() == step


def test_an_edit_in_the_library_undoes_and_leaves_the_encounter_unchanged(at, kept):
    before = at.encounter
    first_row(at, "moor wolf")
    click(at.panel, "More")
    pick_entry("Edit…")
    fill(dialog(), {"Full HP": "77"})
    at.key("Return")
    activate(at.workspace)
    assert at.workspace.undo.text() == "Undo: Update Moor Wolf in the library"
    at.key("Ctrl+Z")
    assert kept()["Moor Wolf"] == READY["Moor Wolf"]
    at.key("Ctrl+Y")
    assert kept()["Moor Wolf"].full_hp == 77 and at.encounter is before


@pytest.mark.parametrize(("is_pc", "whole"), [(True, False), (False, True)])
def test_an_update_leaves_the_next_npc_its_charges(at, kept, is_pc, whole):
    sheet = next(
        it for it in READY.values() if it.is_pc == is_pc and it.items and it.items[0].charges
    )
    carry(at, sheet.name, (4.5, 5.5))()
    used = (sheet.items[0].but(charges=0), *sheet.items[1:])
    at.session.perform(EditSheet(1, sheet.but(items=used, speed=9)))
    at.choose("Update the library from this token")
    assert kept()[sheet.name] == sheet.but(items=sheet.items if whole else used, speed=9)


def test_a_deletion_that_fails_offers_retry(at, kept):
    library = at.panel.library_actions.library
    library.folder.mkdir(parents=True, exist_ok=True)
    (in_the_way := library.folder / "removed").touch()
    first_row(at, "moor wolf")
    at.panel.list_view.setFocus()
    at.key("Del")
    assert listed(at) == ["Moor Wolf"]
    in_the_way.unlink()
    at.push("Retry", dialog())
    assert "Moor Wolf" not in kept()
    assert at.workspace.undo.text() == "Undo: Delete Moor Wolf from the library"
