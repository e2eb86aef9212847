"""Taking the library's characters and opponents to another computer."""

import pytest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from atomic_desktop.atlanta.model.character import Character
from atomic_desktop.atomic.model.character import Character as Hero
from atomic_desktop.files.library.atlanta import file_of
from atomic_desktop.files.library.starter import CHARACTERS


def choose(at, path):
    (dialog,) = (each for each in at.window.findChildren(QFileDialog) if each.isVisible())
    dialog.selectFile(str(path))
    dialog.accept()


@pytest.mark.parametrize(
    ("side", "name", "count"),
    [("Players", "Marcus Bell", "5 characters"), ("Opponents", "The Stoker", "4 opponents")],
)
def test_export_and_import(at, tmp_path, monkeypatch, side, name, count):
    at.push(f"{side} library")
    at.choose("Keep all of these in the library")
    assert name in at.space.news.text()
    at.push(f"{side} library")
    at.choose("Export…")
    choose(at, path := tmp_path / "cast.json")
    assert at.space.news.text() == f"Exported {count} to cast.json"

    monkeypatch.setenv("ATOMIC_DESKTOP_HOME", str(tmp_path / "elsewhere"))
    for news in (f"Imported {count} to the library", f"{count[0]} already there"):
        at.command("Import to the library…")
        choose(at, path)
        assert at.space.news.text().endswith(news)
    at.push(f"{side} library")
    at.choose(name)
    assert at.card(f"{name} 2").piece.but(name=name) == at.card(name).piece
    assert not at.space.news.text()


def test_what_cannot_be_imported_or_exported_says_why(at, tmp_path):
    at.command("Export opponents…")
    assert "no opponents to export" in at.space.news.text()
    CHARACTERS.write([Hero(name="Kit", rank="pc", full_hp=30)], other := tmp_path / "other.json")
    file_of(Character).write([Character(name="Ann"), Character(name="Bo")], half := tmp_path / "a")
    half.write_text(half.read_text().replace('"Mundane"', '"Huge"', 1))
    for path, why in ((other, "for another game"), (half, "Character 1 (Ann)")):
        at.command("Import to the library…")
        choose(at, path)
        (box,) = (each for each in at.window.findChildren(QMessageBox) if each.isVisible())
        assert why in box.text()
        box.accept()
    assert at.space.news.text() == "Imported 1 character to the library"
