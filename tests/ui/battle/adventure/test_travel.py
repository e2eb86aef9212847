import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from atomic_desktop import api
from atomic_desktop.ui.battle.adventure.scenes.titles import title_for_file
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from tests.atomic.scenario import Scenario
from tests.ui.battle.menus import from_menu, on_map


def saved(folder, name, space):
    table = Scenario(typed_sides=("Thugs",))
    table.npc("Ghoul", (9, 9))
    table.pc("Ann", space)
    table.start()
    api.save(table.state.but(title=name), folder / f"{name}.atomic")
    return folder / f"{name}.atomic"


@pytest.fixture
def crypt(tmp_path):
    return saved(tmp_path, "Crypt", (2, 2))


@pytest.fixture
def inn(tmp_path):
    return saved(tmp_path, "Inn", (5, 5))


def where(gm):
    return gm.encounter.title_of(gm.encounter.scene(gm.encounter.open_scene))


def ann(gm):
    token = gm.encounter.named("Ann")
    return where(gm), token.hp, token.space


def wound(gm, hp):
    gm.perform(api.ChangeHp((gm.encounter.named("Ann").id,), f"={hp}"))


def add(gm, qtbot, kind, path, until=None):
    scenes = gm.encounter.scenes
    from_menu(gm, "Adventure", "Add a scene", kind)
    gm.name_file(path)
    qtbot.waitUntil(until or (lambda: gm.encounter.scenes != scenes))


def test_a_brawl_is_ready_after_six_keys_and_a_name(launch, crypt):
    gm = launch(crypt)
    gm.key("Ctrl+B")
    at = on_map(gm)
    at.type("toll")
    at.dice(1, 2, 3, 20)
    for key in ("Return", "Return", "Esc", "B"):
        at.key(key)
    assert where(gm) == "Brawl" and len(gm.encounter.battle.order) == 4
    assert gm.encounter.settings.typed_sides == ("Thugs",)


def test_one_undo_takes_back_a_brawl(launch, crypt):
    gm = launch(crypt)
    before = gm.encounter
    gm.key("Ctrl+B")
    gm.key("Ctrl+Z")
    assert gm.encounter is before and not gm.window.isWindowModified()


def test_journeys_nest_in_one_history(launch, crypt, inn, qtbot):
    gm, file = launch(crypt), inn.read_bytes()
    wound(gm, 90)
    battle = gm.encounter.battle
    add(gm, qtbot, "A saved encounter…", inn)
    on_map(gm).push("Take the party here")
    assert ann(gm) == ("Inn", 90, (5, 5))
    gm.key("Ctrl+B")
    wound(gm, 70)
    gm.key("Alt+Left")
    assert ann(gm) == ("Inn", 70, (5, 5))
    gm.key("Alt+Left")
    assert ann(gm) == ("Crypt", 70, (2, 2)) and gm.encounter.battle == battle
    gm.key("Alt+Left")
    assert where(gm) == "Crypt" and not gm.message and inn.read_bytes() == file
    seen = []
    for _ in range(4):
        gm.key("Ctrl+Z")
        seen.append(ann(gm)[:2])
    assert seen == [("Inn", 70), ("Brawl", 70), ("Brawl", 90), ("Inn", 90)]


def test_a_strip_says_that_a_copy_gave_way_and_can_bring_it_back(launch, crypt, inn, qtbot):
    gm = launch(crypt)
    wound(gm, 90)
    add(gm, qtbot, "A saved encounter…", inn)
    copies = gm.window.workspace.adventure.parts.copies
    assert copies.strip.isVisible() and "Inn had its own Ann" in copies.text.text()
    assert not gm.showing(QDialog) and [it.hp for it in gm.encounter.party] == [90]
    on_map(gm).push("Use the file’s")
    assert [it.hp for it in gm.encounter.party] == [100] and not copies.strip.isVisible()


def test_the_strip_about_copies_goes_when_the_party_travels(launch, crypt, inn, qtbot):
    gm = launch(crypt)
    add(gm, qtbot, "A saved encounter…", inn)
    strip = gm.window.workspace.adventure.parts.copies.strip
    assert strip.isVisible()
    on_map(gm).push("Take the party here")
    assert gm.encounter.party_is_here and not strip.isVisible()


@pytest.mark.parametrize(
    ("stem", "title"),
    [("cliff_village.24x36", "Cliff village"), ("Old Mill (30x20)", "Old Mill"), ("_", "_")],
)
def test_a_scene_is_named_in_words_after_its_file(stem, title):
    assert title_for_file(stem) == title


def test_the_first_undo_gives_the_scenes_copy_and_the_second_takes_the_scene_out(
    launch, crypt, inn, qtbot
):
    gm = launch(crypt)
    wound(gm, 90)
    add(gm, qtbot, "A saved encounter…", inn)
    copies, undo = gm.window.workspace.adventure.parts.copies, gm.window.workspace.undo

    def now():
        return [it.hp for it in gm.encounter.party], len(gm.encounter.scenes), undo.text()

    kept, swapped = ([90], 2, "Undo: Keep the party’s Ann"), ([100], 2, "Undo: Add Inn")
    assert now() == kept and "Undo brings back the file’s" in copies.text.text()
    gm.key("Ctrl+Z")
    assert now() == swapped and "Now using the file’s Ann" in copies.text.text()
    assert [it.token.hp for it in gm.encounter.set_aside] == [90]
    gm.key("Ctrl+Z")
    assert now()[:2] == ([90], 1) and not copies.strip.isVisible()
    gm.key("Ctrl+Y")
    assert now() == swapped and copies.strip.isVisible()
    gm.key("Ctrl+Y")
    assert now() == kept and "Undo brings back the file’s" in copies.text.text()
    gm.window.workspace.session.perform(api.RenameScene("Inn", "Tavern"))
    assert copies.strip.isVisible() and "Undo" not in copies.text.text()


def test_a_scene_whose_copies_are_alike_is_one_step(launch, crypt, inn, qtbot):
    gm = launch(crypt)
    add(gm, qtbot, "A saved encounter…", inn)
    copies = gm.window.workspace.adventure.parts.copies
    assert "Inn had its own Ann" in copies.text.text() and "Undo" not in copies.text.text()
    gm.key("Ctrl+Z")
    assert len(gm.encounter.scenes) == 1 and not copies.strip.isVisible()


def test_a_file_that_cannot_be_read_is_named_and_adds_nothing(launch, crypt, tmp_path, qtbot):
    gm = launch(crypt)
    (tmp_path / "Bad.atomic").write_text("nonsense")
    add(gm, qtbot, "A saved encounter…", tmp_path / "Bad.atomic", lambda: bool(gm.message))
    assert "Bad.atomic" in gm.message and not gm.window.isWindowModified()


def test_the_party_goes_to_a_picture_of_a_map(launch, crypt, tmp_path, qtbot):
    picture = QImage(400, 300, QImage.Format.Format_RGB32)
    picture.fill(0x406040)
    picture.save(str(tmp_path / "Glade.png"))
    gm = launch(crypt)
    wound(gm, 40)
    add(gm, qtbot, "A map…", tmp_path / "Glade.png", lambda: bool(gm.showing(GridDialog)))
    QTest.keySequence(gm.showing(GridDialog)[0], "Return")
    at = on_map(gm)
    at.push("Take the party here")
    at.click((1, 1))
    assert ann(gm) == ("Glade", 40, (1, 1)) and gm.encounter.board.picture


def test_after_a_crash_on_a_journey_the_way_back_is_still_known(launch, crypt):
    gm = launch(crypt)
    gm.key("Ctrl+B")
    wound(gm, 60)
    gm.die()
    gm = launch()
    gm.push("Recover")
    assert ann(gm)[:2] == ("Brawl", 60)
    gm.key("Alt+Left")
    assert ann(gm) == ("Crypt", 60, (2, 2)) and gm.window.document.path == crypt


def test_each_file_that_was_open_in_a_crash_is_offered(launch, crypt, inn):
    for path, hp in ((crypt, 90), (inn, 60)):
        gm = launch(path)
        wound(gm, hp)
        gm.die()
    gm = launch()
    gm.push("Recover")
    assert ann(gm)[:2] == ("Inn", 60)
    gm.push("Recover")
    gm.push("Don’t save")
    assert ann(gm)[:2] == ("Crypt", 90)


def test_it_asks_before_it_drops_text_that_was_refused(launch, crypt):
    gm = launch(crypt)
    at = on_map(gm)
    gm.key("L")
    at.click((6, 6))
    at.type("x" * 300)
    gm.key("Ctrl+B")
    assert where(gm) == "Crypt"
    gm.push("Go on without it")
    assert where(gm) == "Brawl"
