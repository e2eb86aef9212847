import errno
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.character_file import CharacterFile
from atomic_desktop.files.library.starter import CHARACTERS
from atomic_desktop.files.library.store import Library

ANN, BO, READY = (Character(name=name) for name in ("Ann", "Bo", "Ready"))


@pytest.fixture
def start(tmp_path):
    """Each call is another running copy of the app."""
    return lambda: Library(tmp_path, CHARACTERS, {"ready": READY})


def names(library):
    library.refresh()
    return sorted(each.name for each in library.entries.values())


def test_it_is_kept_between_runs_with_its_art(start):
    sheet = ANN.but(art=Blob.of(b"a picture"))
    key = start().add(sheet)
    assert start().entries == {"ready": READY, key: sheet}
    assert start().entries[key].art.data == b"a picture"


@pytest.mark.parametrize("ready", [True, False])
def test_what_is_deleted_or_replaced_can_be_restored(start, ready):
    library = start()
    key = "ready" if ready else library.add(ANN)
    before = library.entries[key]
    new = library.replace(key, BO)
    assert before.name not in names(start())
    library.remove(new)
    assert start().removed(10) == {key: before, new: BO}
    library.restore(key)
    assert start().entries[key] == before
    library.remove(key)
    assert key not in start().entries


def test_saving_without_a_change_writes_nothing(start, tmp_path):
    assert start().replace("ready", READY.but()) == "ready"
    assert not list(tmp_path.iterdir())


def test_two_copies_that_edit_one_character_keep_both_results(start):
    key = start().add(ANN)
    one, two = start(), start()
    one.replace(key, ANN.but(name="Ann the Bold"))
    two.replace(key, ANN.but(name="Ann the Wise"))
    assert names(one) == names(two) == ["Ann the Bold", "Ann the Wise", "Ready"]


def test_an_edit_outlives_a_delete_by_another_copy(start):
    key = start().add(ANN)
    one, two = start(), start()
    one.remove(key)
    two.replace(key, BO)
    assert names(one) == ["Bo", "Ready"]


def test_copies_that_write_at_once_lose_nothing(start):
    def work(name):
        library = start()
        key = library.add(Character(name=name))
        for level in range(2, 12):
            key = library.replace(key, Character(name=name, level=level))
            library.refresh()
            assert not library.damaged

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, "ABC"))
    kept = sorted((each.name, each.level) for each in start().entries.values())
    assert kept == [("A", 11), ("B", 11), ("C", 11), ("Ready", 1)]


def test_a_damaged_entry_is_named_and_left_alone(start):
    library = start()
    path = library.folder / f"{library.add(ANN)}.json"
    library.add(BO)
    path.write_bytes(half := path.read_bytes()[:90])
    again = start()
    assert names(again) == ["Bo", "Ready"]
    assert "damaged" in again.damaged[path]
    assert path.read_bytes() == half


def test_a_full_disk_keeps_the_old_sheet(start, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    library = start()
    key = library.add(ANN)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="disk is full"):
        library.replace(key, BO)
    assert names(library) == names(start()) == ["Ann", "Ready"]


def test_importing_twice_adds_once(start):
    library = start()
    assert len(library.add_new([ANN, ANN, READY, BO])) == 2
    assert library.add_new([ANN, BO]) == []


def test_each_game_has_its_own(start, tmp_path):
    class Agent(Frozen):
        alias: str

    file = CharacterFile("atlanta", Agent)
    key = Library(tmp_path, file, {}).add(Agent(alias="K"))
    assert Library(tmp_path, file, {}).entries == {key: Agent(alias="K")}
    assert names(start()) == ["Ready"]
