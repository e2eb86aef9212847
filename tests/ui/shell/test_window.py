import gc
import json
import shutil
import weakref
from base64 import b64encode

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QDialog, QDockWidget, QFileDialog, QLabel, QMessageBox

from atomic_desktop import api
from atomic_desktop.files.encounter.examples import examples
from atomic_desktop.ui.shell.thumbnail import Thumbnail
from atomic_desktop.ui.shell.welcome import Welcome
from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets.forms.files import choose_file
from atomic_desktop.ui.widgets.text import Elided
from tests.files.encounters import mid_turn, png
from tests.files.importing.made_maps import uvtt, written
from tests.ui.shell.driver import process_events


def test_the_welcome_page_offers_examples_that_open_untitled(launch, qtbot):
    gm = launch()
    qtbot.waitUntil(lambda: not gm.showing(Thumbnail)[0].image.isNull())
    gm.push("The Broken Bridge")
    assert gm.encounter == api.load(examples()[0])
    assert gm.window.document.path is None
    assert not gm.window.isWindowModified()
    assert not gm.window.findChildren(Welcome)


def test_an_adventures_card_counts_its_scenes(launch, qtbot):
    gm = launch()
    qtbot.waitUntil(lambda: "An adventure · 3 scenes" in [it.text() for it in gm.showing(Elided)])


def test_a_new_map_is_saved_and_comes_back_from_the_welcome_page(launch, tmp_path):
    gm = launch()
    gm.push("New map")
    assert gm.encounter.fog.mode == "sight"
    assert gm.window.workspace.context.mode == "build"
    gm.perform(api.AddToken(api.quick_npc("Rat", 1, (1, 1, 1), 0, 9), (1, 1)))
    gm.key("Ctrl+S")
    gm.name_file(tmp_path / "Level 1.5")
    assert gm.window.windowTitle().startswith("Level 1.5[*]")
    gm.leave()
    gm = launch()
    gm.push("Level 1.5")
    assert gm.window.document.path == tmp_path / "Level 1.5.atomic"
    assert gm.encounter.named("Rat").space == (1, 1)


def test_the_modified_mark_follows_the_history(launch, cellar):
    gm, marks = launch(cellar), []
    gm.wound(7)
    for keys in ("Ctrl+Z", "Ctrl+Y", "Ctrl+S", "Ctrl+Z", "Ctrl+Y"):
        gm.key(keys)
        marks.append(gm.window.isWindowModified())
    assert marks == [False, True, False, True, False]
    assert api.load(cellar) == gm.encounter


def test_menus_come_in_order_and_no_key_is_taken_twice(launch, cellar):
    gm = launch(cellar)
    gm.key("Ctrl+N")
    titles = [each.text().replace("&", "") for each in gm.window.menuBar().actions()]
    assert (titles[:2], titles[-2:]) == (["File", "Edit"], ["View", "Help"])
    assert {"Map", "Battle"} <= set(titles)
    files = gm.window.menuBar().actions()[0].menu().actions()
    assert set(gm.window.workspace.menu("file").actions()) < set(files)
    live = [each for each in gm.window.findChildren(QAction) if each.isEnabled()]
    keys = [key.toString() for action in live for key in action.shortcuts()]
    assert sorted(keys) == sorted(set(keys))


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+W", "Ctrl+Q"])
@pytest.mark.parametrize(("answer", "on_disk"), [("Save", 7), ("Don’t save", 30)])
def test_changes_are_never_dropped_unasked(launch, cellar, keys, answer, on_disk):
    gm = launch(cellar)
    gm.wound(7)
    opened = gm.window.document
    gm.key(keys)
    gm.push("Cancel")
    assert gm.window.document is opened
    assert gm.window.isVisible()
    gm.key(keys)
    gm.push(answer)
    assert gm.window.document is not opened
    assert gm.window.isVisible() == (keys != "Ctrl+Q")
    assert api.load(cellar).tokens[1].hp == on_disk


def test_opening_the_open_file_after_saving_it_shows_what_was_saved(launch, cellar):
    gm = launch(cellar)
    gm.wound(7)
    gm.key("Ctrl+O")
    gm.name_file(cellar)
    gm.push("Save")
    assert gm.encounter.tokens[1].hp == 7


def test_a_damaged_file_leaves_the_open_encounter_and_its_file_alone(launch, cellar):
    (bad := cellar.with_name("<b>bad.atomic")).write_bytes(cellar.read_bytes()[:500])
    gm = launch(bad)
    assert "“<b>bad.atomic” could not be opened" in gm.message
    gm.push("OK")
    gm.window.open_file(cellar)
    gm.wound(7)
    gm.window.open_file(bad)
    assert "damaged" in gm.message
    gm.push("OK")
    assert api.load(cellar) == mid_turn()
    gm.key("Ctrl+S")
    assert api.load(cellar).tokens[1].hp == 7
    assert len(bad.read_bytes()) == 500


def test_a_new_map_is_never_saved_over_the_last_file(launch, cellar):
    gm = launch(cellar)
    gm.key("Ctrl+N")
    gm.key("Ctrl+S")
    gm.name_file(cellar.with_name("Other"))
    assert api.load(cellar) == mid_turn()
    assert not api.load(cellar.with_name("Other.atomic")).tokens


@pytest.mark.parametrize(
    ("mishap", "words"),
    [
        (lambda path: path.chmod(0o444), "read-only"),
        (lambda path: shutil.rmtree(path.parent), "unplugged"),
        (lambda path: api.save(api.Encounter(title="Theirs"), path), "someone else"),
    ],
)
def test_a_save_that_cannot_go_ahead_leads_to_save_as(launch, cellar, mishap, words):
    (stick := cellar.with_name("stick")).mkdir()
    path = cellar.rename(stick / cellar.name)
    gm = launch(path)
    gm.wound(7)
    mishap(path)
    before = path.exists() and path.read_bytes()
    gm.key("Ctrl+Q")
    gm.push("Save")
    assert words in gm.message
    assert gm.window.isVisible()
    gm.push("Save As…")
    gm.name_file(cellar)
    assert api.load(cellar).tokens[1].hp == 7
    assert (path.exists() and path.read_bytes()) == before
    assert not gm.window.isVisible()


def test_closing_asks_when_the_file_has_gone(launch, cellar):
    gm = launch(cellar)
    cellar.unlink()
    gm.key("Ctrl+Q")
    assert "removed" in gm.message
    gm.push("Save")
    assert api.load(cellar) == mid_turn()


def test_a_dropped_map_opens_in_build_and_no_longer_needs_its_source(launch, qtbot, tmp_path):
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 4, "y": 3}, "pixels_per_grid": 16}
    plan = {"format": 0.3, "resolution": size, "image": b64encode(png(64, 48)).decode()}
    (source := tmp_path / "Crypt.dd2vtt").write_text(json.dumps(plan | {"line_of_sight": []}))
    gm, data = launch(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(source)])
    actions = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction
    for kind in (QDragEnterEvent, QDropEvent):
        keys = Qt.KeyboardModifier.ShiftModifier
        event = kind(QPointF(9, 9), actions, data, Qt.MouseButton.LeftButton, keys)
        QApplication.sendEvent(gm.window, event)
    assert event.dropAction() == Qt.DropAction.CopyAction
    qtbot.waitUntil(lambda: gm.window.document is not None)
    assert gm.window.workspace.context.mode == "build"
    assert gm.window.isWindowModified()
    assert recent.usual_folder() == tmp_path
    source.unlink()
    gm.key("Ctrl+S")
    gm.name_file(tmp_path / "Crypt")
    assert api.load(tmp_path / "Crypt.atomic").board.picture.blob.data == png(64, 48)


def test_notes_on_an_import_wait_for_the_answer_to_save(launch, qtbot, tmp_path):
    gm = launch()
    gm.window.open_encounter(api.Encounter(), unsaved=True)
    gm.window.open_file(written(tmp_path, uvtt([(1, 1), (5, 1)])))

    def boxes():
        return [box.text() for box in gm.window.findChildren(QMessageBox) if box.isVisible()]

    qtbot.waitUntil(lambda: bool(boxes()))
    (question,) = boxes()
    assert "Save" in question
    gm.push("Don’t save")
    (note,) = boxes()
    assert "There is no picture" in note and gm.encounter.board.walls


def test_every_file_dialog_starts_beside_the_last_file(launch, cellar):
    gm = launch(cellar)
    choose_file(gm.window, "Export", "Characters (*.json)", print, save_as="party.json")
    (dialog,) = gm.showing(QFileDialog)
    assert dialog.selectedFiles() == [str(cellar.parent / "party.json")]
    dialog.reject()


def test_a_pasted_picture_goes_to_the_importer(launch, cellar, monkeypatch):
    def import_map(parent, image, done, process_events):
        done(api.Board(width=image.width()), "Pasted")

    monkeypatch.setattr("atomic_desktop.ui.importing.flow.import_map", import_map)
    gm = launch(cellar)
    QApplication.clipboard().setText("words")
    gm.key("Ctrl+Shift+V")
    assert "Copy a picture" in gm.message
    gm.push("OK")
    QApplication.clipboard().setImage(QImage.fromData(png(17, 9)))
    gm.window.workspace.paste_other.emit()
    QApplication.clipboard().clear()
    assert (gm.encounter.board.width, gm.window.document.name) == (17, "Pasted")


def test_the_old_workspace_and_its_encounter_are_freed(launch, cellar):
    gm = launch(cellar)
    gm.key("Ctrl+N")
    gc.collect()
    process_events()
    widgets = len(QApplication.allWidgets())
    gm.window.open_file(cellar)
    gm.wound(7)
    gm.key("Ctrl+S")
    opened = gm.window.document
    old = [weakref.ref(each) for each in (opened, opened.history, opened.encounter)]
    del opened
    gm.key("Ctrl+N")
    gc.collect()
    process_events()
    assert [each() for each in old] == [None] * 3
    assert len(QApplication.allWidgets()) <= widgets


def test_about_says_that_the_app_is_unofficial_and_credits_the_games(launch):
    gm = launch()
    gm.choose("About Atomic Desktop")
    (about,) = gm.showing(QDialog)
    text = " ".join(each.text() for each in about.findChildren(QLabel))
    assert all(words in text for words in ("unofficial", "Atomic RPG", "Atlanta Files"))


def test_build_and_play_each_keep_their_own_layout(launch, cellar):
    def log_height():
        process_events()
        return at.window.findChild(QDockWidget, "log").height()

    at = launch(cellar)
    at.window.showNormal()
    at.window.resize(1366, 768)
    process_events()
    docks = [at.window.findChild(QDockWidget, name) for name in ("inspector", "log")]
    at.window.workspace.resizeDocks(docks, [500, 160], Qt.Orientation.Vertical)
    chosen = log_height()
    at.key("Ctrl+1")
    at.key("Ctrl+2")
    assert log_height() == chosen
    at.key("Ctrl+1")
    at.key("Ctrl+W")
    at.window.open_file(cellar)
    assert log_height() == chosen
