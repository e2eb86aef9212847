"""Files that another program holds."""

import pytest

from atomic_desktop import api
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.starter import open_library
from tests.files.disks import RenameBlocker


def test_a_file_that_is_held_for_a_moment_is_saved(launch, cellar, monkeypatch):
    gm = launch(cellar)
    gm.wound(7)
    RenameBlocker(monkeypatch, times=3)
    gm.key("Ctrl+S")
    assert not gm.message
    assert api.load(cellar) == gm.encounter


def test_a_file_that_stays_held_is_offered_a_retry(launch, cellar, monkeypatch):
    gm = launch(cellar)
    gm.wound(7)
    hold = RenameBlocker(monkeypatch)
    gm.key("Ctrl+S")
    assert "another program" in gm.message
    assert list(cellar.parent.iterdir()) == [cellar]
    hold.times = 0
    gm.push("Retry")
    assert api.load(cellar) == gm.encounter
    assert not gm.window.isWindowModified()


@pytest.mark.parametrize("free", range(3))
@pytest.mark.parametrize("times", [7, 10**9])
def test_a_held_file_leaves_no_duplicate_in_the_library(tmp_path, monkeypatch, free, times):
    def wolves():
        entries = open_library(tmp_path).entries.values()
        return [each.full_hp for each in entries if each.name == "Old Wolf"]

    library, renames = open_library(tmp_path), iter(range(999))
    key = library.add(wolf := api.Character(name="Old Wolf", full_hp=10))
    hold = RenameBlocker(monkeypatch, times, lambda *_: next(renames) >= free)
    with pytest.raises(FileError, match="another program"):
        library.replace(key, wolf.but(full_hp=20))
    # Only if nothing can be moved back does the old sheet wait among the removed.
    assert wolves() == [10] or (times > 7 and not wolves() and library.removed(9)[key] == wolf)
    hold.times = 0
    library.replace(key, wolf.but(full_hp=20))
    assert wolves() == [20]
