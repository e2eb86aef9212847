"""The list of scenes, entrances, and what the players see meanwhile."""

from random import Random
from threading import Event
from zipfile import ZipFile

import pytest
from PySide6.QtCore import QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage, QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from atomic_desktop import api
from atomic_desktop.atomic.commands.adventure.scenes import blank_scene, picture_scene
from atomic_desktop.atomic.model.scene import DamagedScene, SceneContent, StoredScene
from atomic_desktop.atomic.rules.scenes import with_scene_open
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.commands import resolve
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.render.export.images import for_export
from atomic_desktop.ui.battle.adventure.scenes import files
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from tests.render.samples import halves
from tests.ui.battle.adventure.samples import adventure
from tests.ui.battle.menus import pick
from tests.ui.driver import LEFT, PLAIN, RIGHT
from tests.ui.odd_input.names import MARKUP, harm
from tests.ui.players.driver import PlayersDriver
from tests.ui.shell.driver import process_events


class ScenesDriver(PlayersDriver):
    def __init__(self, state):
        super().__init__(state)
        self.session.random = Random(1)
        self.key("Ctrl+3")
        self.parts = self.workspace.adventure.parts
        self.list, self.model = self.parts.scenes.list, self.parts.scenes.model

    @property
    def titles(self):
        return [self.model.index(row).data() for row in range(self.model.rowCount())]

    @property
    def scenes(self):
        """The GM's and the party's."""
        state = self.encounter
        return state.scene(state.open_scene).title, state.scene(state.party_scene).title

    def row(self, title):
        process_events()
        return self.list.visualRect(self.model.index(self.titles.index(title)))

    def look(self, title):
        QTest.mouseClick(self.list.viewport(), LEFT, PLAIN, self.row(title).center())
        process_events()

    def menu(self, title, entry):
        self.list.customContextMenuRequested.emit(self.row(title).center())
        pick(entry)
        self.focus()

    def facts(self, title):
        return self.model.index(self.titles.index(title)).data(
            Qt.ItemDataRole.AccessibleDescriptionRole
        )

    def settle(self, qtbot):
        self.list.grab()
        qtbot.waitUntil(lambda: not self.model.previews.busy)

    def drop(self, *paths):
        data, copy = QMimeData(), Qt.DropAction.CopyAction
        data.setUrls([QUrl.fromLocalFile(path) for path in paths])
        at = QPointF(self.list.viewport().rect().center())
        for kind in (QDragEnterEvent, QDropEvent):
            QApplication.sendEvent(self.list.viewport(), kind(at, copy, data, LEFT, PLAIN))

    def click_tag(self, entrance):
        process_events()
        self.click(self.canvas.to_map(self.parts.entrances.tag_of(entrance).center()))


@pytest.fixture
def open_scenes(qtbot):
    opened = []
    yield lambda state: opened.append(ScenesDriver(state)) or opened[-1]
    for each in opened:
        each.leave()


@pytest.fixture
def at(open_scenes):
    return open_scenes(adventure())


def test_a_click_looks_at_a_scene_and_one_click_goes_back(at):
    at.canvas.zoom_by(2)
    at.click((8, 3))
    view = at.canvas.renderer.camera, at.context.selection
    assert not at.parts.away.strip.isVisible()
    at.look("Crypt")
    assert at.scenes == ("Crypt", "Road") and not at.window.document.modified
    assert at.parts.away.strip.isVisible() and "Road" in at.parts.away.text.text()
    assert at.canvas.steered_camera is None and not at.projector.frame.tab.isVisible()
    at.push("Back to the party")
    assert at.scenes == ("Road", "Road") and at.parts.dock.tab == "scenes"
    assert (at.canvas.renderer.camera, at.context.selection) == view


def test_undo_and_redo_show_the_scene_that_they_change(at):
    at.look("Cave")
    at.drag((9, 9), (5, 5))
    at.look("Town")
    for key, space in (("Ctrl+Z", (9, 9)), ("Ctrl+Y", (5, 5))):
        at.key(key)
        assert at.scenes[0] == "Cave" and at.canvas.view.tokens[0].body.space == space
        assert at.list.currentIndex().data() == "Cave" and at.list.isVisible()
        at.look("Road")


def test_amending_goes_back_to_the_scene_of_the_action(at):
    assert at.session.perform(api.attack(1, 3).waiving("range"))
    at.look("Cave")
    at.key("A")
    assert at.scenes[0] == "Road" and at.context.encounter.party_is_here


def test_scenes_are_renamed_reordered_duplicated_and_deleted(at):
    QTest.mouseDClick(at.list.viewport(), LEFT, PLAIN, at.row("Cave").center())
    at.type("crypt")
    assert "Cave" in at.titles and QApplication.focusWidget().text() == "crypt"
    at.type("Den")
    port, to = at.list.viewport(), QPointF(at.row("Road").topLeft()) + QPointF(20, 3)
    QTest.mousePress(port, LEFT, PLAIN, at.row("Town").center())
    none = Qt.MouseButton.NoButton
    QApplication.sendEvent(port, QMouseEvent(QEvent.Type.MouseMove, to, to, none, LEFT, PLAIN))
    QTest.mouseRelease(port, LEFT, PLAIN, to.toPoint())
    at.menu("Crypt", "Duplicate")
    at.menu("Den", "Delete")
    assert at.titles == ["Town", "Road", "Crypt", "Crypt 2"]
    for _ in range(4):
        at.key("Ctrl+Z")
    assert at.titles == ["Road", "Crypt", "Cave", "Town"]


def test_the_keys_of_the_list_leave_tokens_alone(at):
    at.click((3, 3))
    at.list.setFocus()
    for key in ("Down", "Ctrl+Down", "Return"):
        at.key(key)
    assert at.titles[2] == "Crypt" and at.scenes == ("Crypt", "Crypt")
    at.key("Up")
    at.key("Del")
    assert at.titles == ["Road", "Crypt", "Town"] and len(at.encounter.party) == 2


def test_a_scene_is_saved_as_a_file_of_its_own_while_play_goes_on(at, tmp_path, qtbot, monkeypatch):
    write, go = files.write_encounter, Event()
    monkeypatch.setattr(files, "write_encounter", lambda *it: go.wait(9) and write(*it))
    at.list.customContextMenuRequested.emit(at.row("Cave").center())
    pick("Save as a file of its own…")
    field = at.window.findChild(QFileDialog).findChild(QLineEdit, "fileNameEdit")
    field.setText(str(tmp_path / "Cave.atomic"))
    QTest.keyClick(field, Qt.Key.Key_Return)
    assert at.session.perform(api.DeleteScene("Cave")) and not (tmp_path / "Cave.atomic").exists()
    with qtbot.waitSignal(at.context.noticed, check_params_cb=lambda it: it == "Saved Cave.atomic"):
        go.set()
    saved = api.load(tmp_path / "Cave.atomic")
    assert (saved.title, len(saved.scenes), saved.board.width) == ("Cave", 1, 18)


def test_dropped_files_are_added_and_a_bad_one_is_named(at, tmp_path, qtbot):
    (tmp_path / "inn_6x6.png").write_bytes(halves().blob.data)
    (tmp_path / "Torn.png").write_bytes(halves().blob.data[:80])
    api.save(blank_scene(), tmp_path / "Yard.atomic")
    at.drop(*(tmp_path / name for name in ("inn_6x6.png", "Torn.png", "Yard.atomic")))
    pick("As just a picture")
    qtbot.waitUntil(lambda: len(at.titles) == 6)
    assert [(it.title, it.kind) for it in at.encounter.scenes[4:]] == [
        ("Inn", "picture"),
        ("Yard", "map"),
    ]
    assert "Torn.png" in at.window.findChild(QMessageBox).text()


def test_a_scene_is_named_for_the_players(at):
    at.list.customContextMenuRequested.emit(at.row("Cave").center())
    pick("Name it for the players")
    field = at.list.findChild(QLineEdit)
    QTest.keyClicks(field, "the hills")
    QTest.keyClick(field, Qt.Key.Key_Return)
    named = [(it.title, it.public_title) for it in at.encounter.scenes if it.public_title]
    assert named == [("Cave", "the hills")]


def showing(at, kind, qtbot):
    def found():
        return [it for it in at.window.findChildren(kind) if it.isVisible()]

    qtbot.waitUntil(lambda: len(found()) == 1)
    return found()[0]


def test_a_scene_that_cannot_be_written_is_named(at, tmp_path, qtbot):
    at.parts.scene_files._write(at.encounter, tmp_path / "gone" / "Cave.atomic")
    assert "Cave.atomic could not be written" in showing(at, QMessageBox, qtbot).text()


def test_the_damage_in_an_added_file_is_named(at, tmp_path, qtbot):
    state = api.run(blank_scene("Yard"), api.AddScene(blank_scene("Well")))
    api.save(state, tmp_path / "whole.atomic")
    with (
        ZipFile(tmp_path / "whole.atomic") as whole,
        ZipFile(tmp_path / "Torn.atomic", "w") as torn,
    ):
        last = max(name for name in whole.namelist() if name.startswith("scene-"))
        for name in whole.namelist():
            torn.writestr(name, b"{" if name == last else whole.read(name))
    at.drop(tmp_path / "Torn.atomic")
    assert "“Well” could not be read" in " ".join(showing(at, QMessageBox, qtbot).text().split())
    assert at.titles[4:] == ["Yard", "Well"]


def test_a_bad_map_or_a_cancelled_one_does_not_cost_the_rest(at, tmp_path, qtbot):
    data = halves().blob.data
    for name, its in (("Torn.png", data[:80]), ("Skip.png", data), ("Inn.png", data)):
        (tmp_path / name).write_bytes(its)
    at.drop(*(tmp_path / name for name in ("Torn.png", "Skip.png", "Inn.png")))
    pick("As a map, with a grid")
    box = showing(at, QMessageBox, qtbot)
    assert "Torn.png" in box.text()
    QTest.mouseClick(box.buttons()[0], LEFT)
    QTest.keyClick(showing(at, GridDialog, qtbot), Qt.Key.Key_Escape)
    box = showing(at, QMessageBox, qtbot)
    assert "Skip.png was not added" in box.text() and "Inn.png" in box.text()
    QTest.mouseClick(box.defaultButton(), LEFT)
    showing(at, GridDialog, qtbot).accept()
    assert at.titles[4:] == ["Inn"]


def test_rows_say_in_words_where_the_party_a_battle_and_damage_are(open_scenes, qtbot):
    state = adventure()
    torn = StoredScene.of(SceneContent(damaged=DamagedScene(cause="It is cut short")))
    scenes = tuple(it.but(stored=torn) if it.title == "Cave" else it for it in state.scenes)
    at = open_scenes(state.but(scenes=scenes))
    at.key("B")
    at.session.perform(api.GoTo("Town", staying=(2,)))
    at.settle(qtbot)
    assert at.facts("Road").startswith("Bo\nBattle, round 1")
    assert at.facts("Cave") == "Damaged\nIt is cut short"
    assert at.facts("Town") == "The party is here\nPicture"


def test_only_rows_that_show_decode_their_pictures_and_never_whole(open_scenes, qtbot, monkeypatch):
    state = adventure()
    for shade in range(30):
        image = QImage(800, 600, QImage.Format.Format_RGB32)
        image.fill(0xFF0000 + shade)
        picture = halves().but(blob=Blob.of(pictures.encode(image)), width=800, height=600)
        scene = picture_scene(blank_scene().but(board=Board(picture=picture)))
        state = resolve(state, api.AddScene(scene)).state
    decode, shrinks = pictures.decode, []
    monkeypatch.setattr(pictures, "decode", lambda *it: shrinks.append(it[1:]) or decode(*it))
    at = open_scenes(state)
    at.settle(qtbot)
    assert 2 < len(shrinks) < 10 and shrinks.count((4,)) == len(shrinks) - 1
    assert at.model.previews.of(state.scenes[4]).image.pixelColor(9, 9).name() == "#ff0000"
    decoded = len(shrinks)
    at.look("Cave")
    at.settle(qtbot)
    assert len(shrinks) == decoded


def test_an_entrance_is_placed_moved_named_and_linked(at):
    at.push("Entrance")
    at.click((15, 5))
    at.drag((15, 5), (16, 6), (17, 6))
    at.press((17, 6), button=RIGHT)
    pick("Leads to", "Cave", "Wherever they first arrive")
    at.focus()
    at.click((17, 6))
    pick("Rename…")
    at.type("Hole")
    hole = at.encounter.entrances[1]
    assert (hole.name, hole.space) == ("Hole", (17, 6))
    at.focus()
    at.click_tag(hole)
    assert at.scenes == ("Cave", "Road") and at.session.question
    at.click((4, 4))
    assert at.scenes == ("Cave", "Cave") and at.encounter.named("Ann").space == (4, 4)


def test_a_click_on_an_exit_takes_the_party_through_but_not_out_of_a_battle(at):
    at.click_tag(at.encounter.entrances[0])
    assert at.scenes == ("Crypt", "Crypt") and at.encounter.named("Ann").space == (2, 6)
    assert at.screen.live and at.overlay_state.showing.players.view.board.width == 20
    at.key("Ctrl+Z")
    at.key("B")
    at.click_tag(at.encounter.entrances[0])
    assert at.scenes == ("Road", "Road")
    pick("Take the party to Crypt")
    assert at.scenes == ("Crypt", "Crypt")


def test_an_exit_can_be_clicked_with_the_party_standing_on_it(at):
    at.drag((3, 3), (12, 10))
    at.drag((3, 4), (12, 9))
    at.click_tag(at.encounter.entrances[0])
    assert at.scenes == ("Crypt", "Crypt")


def test_in_build_only_select_takes_hold_of_an_entrance(at):
    at.key("Ctrl+1")
    at.key("R")
    at.drag((12, 10), (15, 13))
    assert at.encounter.board.rooms and at.encounter.entrances[0].space == (12, 10)
    at.key("V")
    at.drag((12, 10), (13, 11))
    assert at.encounter.entrances[0].space == (13, 11)


def test_nothing_is_explored_or_shown_until_the_gm_has_pointed(at):
    before = at.seen()
    at.look("Cave")
    state = at.encounter
    at.push("Take the party here")
    at.hover((9, 7))
    assert [it.name for it in at.canvas.tool.ghosts] == ["Ann", "Bo"]
    assert (at.seen() == before).all()
    at.key("Esc")
    assert at.encounter is state and at.canvas.tool is at.workspace.play.mover
    at.push("Take the party here")
    at.hover((2, 2))
    ghosts = at.canvas.tool.ghosts
    at.click((2, 2))
    assert at.encounter.party == ghosts
    assert at.screen.live and at.overlay_state.showing.players.view.board.width == 18


@pytest.mark.parametrize("camera", ["fit", "follow", "mirror"])
@pytest.mark.parametrize("title", ["Crypt", "Town"])
def test_changing_another_scene_changes_no_pixel_for_the_players(at, title, camera):
    at.projector.feed.choose(camera)
    before = at.seen()

    def fight():
        for space in ((1, 1), (2, 1)):
            assert at.session.perform(api.AddToken(api.quick_npc("Rat", 1, (1, 1, 1), 0, 9), space))
        assert at.session.perform(api.ChangeHp(tuple(at.encounter.tokens), "-3"))
        at.key("B")

    for step in (
        lambda: at.look(title),
        lambda: at.canvas.zoom_by(1.3),
        lambda: (at.press((9, 9)), at.hover((5, 5))),
        lambda: at.release((5, 5)),
        lambda: at.key("J"),
        lambda: (at.key("Y"), at.drag((1, 1), (4, 4)), at.key("Shift+Y")),
        lambda: at.key("Esc"),
        fight,
        lambda: at.key("E"),
        lambda: (at.key("Ctrl+1"), at.key("R"), at.drag((2.0, 2.0), (5.0, 5.0))),
        lambda: at.session.perform(api.EditBoard(Board(picture=halves()), "Add a picture")),
        lambda: at.key("Ctrl+Z"),
        lambda: at.menu(title, "Duplicate"),
        lambda: (at.key("Ctrl+2"), at.menu(title, "Delete")),
    ):
        step()
        assert at.screen.live and (at.seen() == before).all()


def test_the_screen_stays_live_for_the_party_while_the_gm_is_away(at):
    at.look("Cave")
    assert at.session.perform(api.ForMember(1, api.ChangeHp((1,), "=50")))
    assert at.overlay_state.showing.players.view.tokens[0].health == 0.5


def test_build_holds_the_screen_once_it_reaches_the_partys_scene(at):
    at.look("Cave")
    at.key("Ctrl+1")
    assert at.screen.live
    at.look("Road")
    assert at.screen.held


def test_deleting_the_partys_scene_shows_the_players_no_other(at):
    before = at.seen()
    at.menu("Road", "Delete")
    assert at.screen.held and (at.seen() == before).all()


def test_each_scene_keeps_the_players_camera(at):
    at.key("Ctrl+Shift+Left")
    shot = at.overlay_state.showing.shot
    at.menu("Crypt", "Take the party here")
    assert at.projector.feed.auto_camera.mode == "fit"
    at.key("Alt+Left")
    assert at.overlay_state.showing.shot == shot


def test_a_picture_fills_the_screen_with_nothing_on_it(at):
    at.choose("Grid coordinates")
    at.menu("Town", "Take the party here")
    at.overlay_state.framebuffer.renderer.mipmaps().load()
    at.overlay_state.clear_callouts()
    seen = at.seen() & 0xFFFFFF
    height, middle = len(seen), seen.shape[1] // 2
    half = height // 2 - 8
    assert (seen[8:-8, middle - half : middle - 4] == 0xFF0000).all()
    assert (seen[8:-8, middle + 4 : middle + half] == 0x0000FF).all()
    at.click(at.encounter.named("Ann").space)
    assert not (at.canvas.view.tokens or at.canvas.view.fog or at.context.selection)


def test_exports_of_a_scene_without_the_party_give_nothing_away():
    state = adventure()
    cave = with_scene_open(state, state.scenes[2].id)
    door = Door(a=(3, 3), b=(3, 4), kind="secret", open=True)
    cave = cave.but(board=cave.board.but(doors=(door,)), fog=state.fog)
    with pytest.raises(FileError, match="not in this scene"):
        for_export(cave, "players")
    for version in ("whole", "mat"):
        view = for_export(cave, version)
        assert not (view.tokens or view.markers or view.board.doors)


def test_titles_and_names_stay_text(at, qtbot):
    for title in at.titles:
        assert at.session.perform(api.RenameScene(title, f"{MARKUP}{title}"[-200:]))
    assert at.session.perform(api.ChangeEntrance("Gate", name=MARKUP[:200]))
    at.press((12, 10), button=RIGHT)
    menu = QApplication.activePopupWidget()
    assert not list(harm(menu))
    menu.close()
    at.look(at.titles[1])
    at.settle(qtbot)
    assert not list(harm(at.window)) and at.window.width() == 1366
