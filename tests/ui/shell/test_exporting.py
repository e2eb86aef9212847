"""What leaves the app is whole, and safe for the players to see."""

from types import SimpleNamespace

import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QProgressDialog

from atomic_desktop import api
from tests.atomic.scenario import Scenario
from tests.files.disks import room_for
from tests.files.odd_encounters import combat


@pytest.fixture
def gm(launch, tmp_path):
    table = Scenario(api.Board(width=30, height=30))
    table.pc("Hero", (0, 0))
    table.do(api.SetHidden((lurker := table.npc("Lurker", (5, 5)),), True))
    table.do(api.ChangeHp((lurker,), "-3"))
    table.do(api.ChangeHp((1,), "-2"))
    api.save(table.state.but(title="The Butler Did It"), tmp_path / "lair.atomic")
    return launch(tmp_path / "lair.atomic")


@pytest.fixture
def old(tmp_path):
    (folder := tmp_path / "out").mkdir()
    (folder / "map.pdf").write_text("good")
    return folder / "map.pdf"


def untouched(old):
    return {each: each.read_bytes() for each in old.parent.iterdir()} == {old: b"good"}


def whole(path):
    return path.exists() and path.read_bytes().rstrip().endswith(b"%%EOF")


def export(gm, path):
    gm.choose("PDF on A4…")
    exists = path.exists()
    if exists:  # Or the dialog would stop to ask about it.
        path.rename(path.with_suffix(".aside"))
    gm.name_file(path)
    if exists:
        path.with_suffix(".aside").rename(path)


def print_to(gm, path, pages=""):
    gm.choose("Print the map…")
    (dialog,) = gm.showing(QPrintDialog)
    dialog.printer().setOutputFileName(str(path))
    dialog.printer().setPageRanges(QPageRanges.fromString(pages))
    QDialog.done(dialog, 1)


@pytest.mark.parametrize("start", [export, print_to])
def test_a_full_disk_is_reported_and_the_old_file_stays(gm, old, qtbot, start):
    def ended():
        return gm.message or any("Exported" in each.text() for each in gm.showing(QLabel))

    with room_for(100_000):
        start(gm, old)
        qtbot.waitUntil(lambda: bool(ended()))
    assert "map.pdf could not be written" in gm.message
    assert untouched(old)
    gm.push("Retry")
    qtbot.waitUntil(lambda: whole(old))


@pytest.mark.parametrize("start", [export, print_to])
def test_cancelling_keeps_the_old_file(gm, old, start):
    start(gm, old)
    for _ in range(4):
        QApplication.processEvents()
    gm.window.findChild(QProgressDialog).canceled.emit()
    assert untouched(old)


def test_a_print_to_a_file_has_the_chosen_pages_and_no_title(gm, old, qtbot):
    print_to(gm, old, "2-3")
    qtbot.waitUntil(lambda: whole(old))
    assert old.read_bytes().count(b"/MediaBox") == 2
    assert not any("Butler".encode(code) in old.read_bytes() for code in ("utf-8", "utf-16-be"))


def test_without_a_printer_windows_is_offered_a_pdf(gm, old, qtbot, monkeypatch):
    monkeypatch.setattr("atomic_desktop.ui.battle.exporter.sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(QPrinter, "printerName", lambda _: "")
    gm.choose("Print the map…")
    gm.push("PDF on Letter…")
    gm.name_file(path := old.with_name("new.pdf"))
    qtbot.waitUntil(lambda: whole(path))


def test_an_export_finishes_after_another_encounter_is_opened(gm, old, cellar, qtbot):
    export(gm, old)
    gm.window.open_file(cellar)
    assert gm.showing(QLabel) and not whole(old)
    qtbot.waitUntil(lambda: "Exported map.pdf" in [each.text() for each in gm.showing(QLabel)])
    assert whole(old)


def test_quitting_waits_for_an_export(gm, old, qtbot):
    export(gm, old)
    gm.window.close()
    qtbot.waitUntil(lambda: not gm.window.isVisible())
    assert whole(old)


def test_an_export_that_fails_stops_the_quitting(gm, old, qtbot):
    export(gm, old)
    gm.window.close()
    with room_for(100_000):
        qtbot.waitUntil(lambda: bool(gm.message))
    assert gm.window.isVisible()


def test_the_log_leaves_as_the_players_were_told_it(gm, tmp_path):
    gm.choose("Copy the log")
    text = QApplication.clipboard().text()
    assert "Hero takes 2 damage" in text
    assert "Lurker" not in text
    gm.choose("Save the log as text…")
    with room_for(5):
        gm.name_file(path := tmp_path / "log.txt")
    assert "could not be written" in gm.message and not path.exists()
    gm.push("Retry")
    assert path.read_text(encoding="utf-8") == text
    gm.window.workspace.play.log.copy(secrets=True)
    assert "Lurker" in QApplication.clipboard().text()


def test_the_log_of_a_combat_leaves_as_its_posts(launch, tmp_path):
    state = combat().but(narration="Not posted yet")
    entry = state.log[0].model_validate({"kind": "edit", "what": "The Stoker’s secret Danger is 7"})
    api.save(state.but(log=state.log.plus([entry])), tmp_path / "combat.atomic")
    launch(tmp_path / "combat.atomic").choose("Copy the log")
    text = QApplication.clipboard().text()
    assert "secret Danger" not in text and "Not posted yet" not in text
    assert "The opposition" in text
