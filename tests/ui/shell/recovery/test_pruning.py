"""Which recovery stores make room for which."""

import os
import shutil
from contextlib import closing

import pytest
from PySide6.QtWidgets import QTreeWidget

from atomic_desktop import api
from atomic_desktop.files.recovery import stores
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.store import Store
from atomic_desktop.ui.shell.autosave import recovery_folder
from atomic_desktop.ui.widgets.banner import Banner
from tests.files.encounters import mid_turn, picture
from tests.files.migrations.test_version_1 import KEPT


@pytest.fixture(autouse=True)
def few(monkeypatch):
    monkeypatch.setattr(stores, "MOST_STORES", 3)


def imported():
    return api.Encounter(title="Import", board=api.Board(picture=picture()))


def import_maps(gm, count=5, edit=False):
    for _ in range(count):
        gm.window.open_encounter(imported(), unsaved=True, building=True)
        if edit:
            gm.perform(api.PlaceMarker("Fire", (1, 1)))
    gm.window.show_welcome()


def kept():
    return [stores.read_copy(copies[0]) for copies in stores.earlier(recovery_folder())]


@pytest.mark.parametrize("limit", ["MOST_STORES", "MOST_BYTES"])
@pytest.mark.parametrize("left_first", [True, False])
@pytest.mark.parametrize("edit", [False, True])
def test_work_left_after_a_crash_is_never_pruned(
    launch, cellar, monkeypatch, limit, left_first, edit
):
    monkeypatch.setattr(stores, limit, 3)
    gm = launch(cellar)
    gm.wound(7)
    work = gm.encounter
    gm.die()
    gm = launch()
    if left_first:
        gm.push("Leave in Earlier copies")
    import_maps(gm, edit=edit)
    if not left_first:
        gm.push("Leave in Earlier copies")
    assert work in kept()
    assert len(kept()) <= 4


@pytest.mark.parametrize("ending", ["not saved", "saved and then deleted"])
def test_other_work_that_exists_nowhere_else_outlasts_copies(launch, cellar, ending):
    gm = launch(other := shutil.copy(cellar, cellar.with_name("Other.atomic")))
    gm.wound(19)
    work = gm.encounter
    if ending != "not saved":
        gm.key("Ctrl+S")
    gm.window.show_welcome()
    other.unlink()
    import_maps(gm)
    for hp in range(1, 6):
        gm.window.open_file(cellar)
        gm.wound(hp)
        gm.key("Ctrl+S")
    gm.window.show_welcome()
    assert work in kept()
    assert len(kept()) <= 7


def test_stores_of_version_1_are_judged_by_what_they_hold(launch, cellar):
    folder = shutil.copytree(KEPT / "home" / "recovery", recovery_folder())
    (crash,) = stores.unfinished(folder)
    work, origin = stores.read_copy(crash), Origin("Cellar", str(cellar))
    crash.store.rename(left := crash.store.with_suffix(".closed"))
    os.utime(left, (0, 0))
    recovered = mid_turn().but(title="Recovered, and never saved")
    steps = [(recovered, "As opened", Origin("Recovered"))]
    steps += [(imported(), "As opened", Origin("Import")), (mid_turn(), "Saved", origin)] * 5
    for at, step in enumerate(steps):
        with closing(Store(folder / f"{at}.closed", new=True)) as store:
            store.add(*step, at)
    import_maps(launch(), 1)
    assert work in kept() and recovered in kept()
    assert len(kept()) == 2 + 3 + 3


def test_copies_can_be_deleted_by_hand(launch, cellar):
    gm = launch(cellar)
    gm.wound(7)
    gm.die()
    gm = launch()
    gm.push("Leave in Earlier copies")
    gm.window.browse_copies()
    gm.push("Delete these copies…")
    assert kept()
    gm.push("Delete")
    assert not list(recovery_folder().iterdir())
    assert gm.showing(QTreeWidget)[0].topLevelItemCount() == 0


@pytest.mark.parametrize("size", [0, 50, 5000])
def test_a_damaged_store_is_reported_and_kept(launch, cellar, size):
    gm = launch(cellar)
    gm.wound(7)
    gm.die()
    (store,) = recovery_folder().iterdir()
    store.write_bytes(store.read_bytes()[:size])
    os.utime(store, (0, 0))
    launch().leave()
    gm = launch()
    (banner,) = gm.showing(Banner)
    assert "cannot be read" in banner.text.text()
    gm.push("Set it aside")
    import_maps(gm)
    assert any(recovery_folder().glob(f"{store.stem}*"))
    gm.window.browse_copies()
    tree = gm.showing(QTreeWidget)[0]
    assert "cannot be read" in tree.topLevelItem(tree.topLevelItemCount() - 1).text(0)
    assert not launch().showing(Banner)
