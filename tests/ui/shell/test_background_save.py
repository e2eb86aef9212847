"""Play, and a second Save, Close or Quit, while a save is still being written."""

import threading
from types import SimpleNamespace

import pytest

from atomic_desktop import api
from atomic_desktop.files.encounter.archive import write_encounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.recovery.origin import SAVED
from tests.files.adventures import adventure
from tests.files.encounter.test_archive import members, zipped
from tests.ui.shell.driver import process_events


@pytest.fixture
def slow_disk(monkeypatch):
    """Holds the first save until `finish`."""
    go_on, disk = threading.Event(), SimpleNamespace(writes=0, error=None)

    def write(*arguments):
        disk.writes += 1
        if disk.writes == 1:
            disk.thread = threading.current_thread()
            disk.thread.held = True
            assert go_on.wait(30)
            if disk.error:
                raise disk.error
        write_encounter(*arguments)

    def finish(error=None):
        disk.error = error
        go_on.set()
        disk.thread.join()
        process_events()

    disk.finish = finish
    monkeypatch.setattr("atomic_desktop.ui.shell.document.write_encounter", write)
    yield disk
    go_on.set()


@pytest.fixture
def saving(launch, cellar, slow_disk):
    gm = launch(cellar)
    gm.wound(7)
    gm.key("Ctrl+S")
    assert "saving" in gm.window.windowTitle() and gm.window.isWindowModified()
    return gm


def hp(path):
    return api.load(path).tokens[1].hp


def test_a_step_during_a_save_is_still_unsaved_after_it(saving, slow_disk, cellar):
    saving.wound(3)
    slow_disk.finish()
    document = saving.window.document
    assert (hp(cellar), saving.window.isWindowModified()) == (7, True)
    assert "saving" not in saving.window.windowTitle()
    recorder = document.autosaver.recorder()
    last = recorder.copies()[0]
    assert (recorder.read(last).tokens[1].hp, last.origin.stamp) == (3, document.stamp)
    assert last.label != SAVED
    saving.key("Ctrl+Z")
    assert not saving.window.isWindowModified()


@pytest.mark.parametrize("step", [False, True])
def test_more_saves_wait_and_write_only_what_is_new(saving, slow_disk, cellar, step):
    if step:
        saving.wound(3)
    saving.key("Ctrl+S")
    saving.key("Ctrl+S")
    slow_disk.finish()
    assert (hp(cellar), slow_disk.writes) == ((3, 2) if step else (7, 1))
    assert not saving.message and not saving.window.isWindowModified()


LEAVING = {
    "close": lambda gm, path: gm.key("Ctrl+W"),
    "quit": lambda gm, path: gm.window.close(),
    "open": lambda gm, path: gm.window.open_file(path),
}


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
@pytest.mark.parametrize("step", [False, True])
def test_leaving_waits_for_the_save_and_asks_of_a_later_step(
    saving, slow_disk, cellar, leave, step
):
    document = saving.window.document
    leave(saving, cellar)
    assert saving.window.document is document and saving.window.isVisible() and not saving.message
    if step:
        saving.wound(3)
    slow_disk.finish()
    if step:
        saving.push("Save")
    assert saving.window.document is not document
    assert hp(cellar) == (3 if step else 7)
    assert not saving.window.document or saving.encounter == api.load(cellar)


@pytest.mark.parametrize("leave", LEAVING.values(), ids=LEAVING)
def test_a_save_that_fails_keeps_the_encounter_open(saving, slow_disk, cellar, leave):
    document = saving.window.document
    leave(saving, cellar)
    slow_disk.finish(FileError("The disk is full"))
    assert "disk is full" in saving.message
    assert saving.window.document is document and saving.window.isWindowModified()
    saving.push("Retry")
    assert (hp(cellar), saving.window.isWindowModified()) == (7, False)


def test_all_the_damage_in_a_file_is_one_message(launch, tmp_path, qtbot):
    api.save(state := adventure(), path := tmp_path / "Keep.atomic")
    contents = members(path) | {f"scene-{state.party_scene}.json": b"{"}
    del contents[f"pictures/{state.scenes[2].stored.content.board.picture.blob.name}"]
    gm = launch(zipped(path, contents))
    qtbot.waitUntil(lambda: bool(gm.message))
    assert "The scene “The Cellar”" in gm.message and "picture of “Room 2”" in gm.message
    gm.push("OK")
    gm.wound(7)
    gm.key("Ctrl+S")
    assert not gm.message
    assert b"{" in members(path).values()
