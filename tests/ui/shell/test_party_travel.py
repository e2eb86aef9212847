import pytest
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog

from atomic_desktop import api
from atomic_desktop.ui.importing.grid_dialog import GridDialog
from tests.atomic.scenario import Scenario
from tests.ui.battle.menus import on_map, take_party


def saved(folder, name, space):
    table = Scenario(typed_sides=("Thugs",))
    table.npc("Ghoul", (9, 9))
    table.pc("Ann", space)
    table.start()
    api.save(table.state, folder / f"{name}.atomic")
    return folder / f"{name}.atomic"


@pytest.fixture
def crypt(tmp_path):
    return saved(tmp_path, "Crypt", (2, 2))


@pytest.fixture
def inn(tmp_path):
    return saved(tmp_path, "Inn", (5, 5))


def ann(gm):
    token = gm.encounter.named("Ann")
    return gm.window.document.name, token.hp, token.space


def wound(gm, hp):
    gm.perform(api.ChangeHp((gm.encounter.named("Ann").id,), f"={hp}"))


def test_a_brawl_is_ready_after_six_keys_and_a_name(launch, crypt):
    gm = launch(crypt)
    gm.key("Ctrl+B")
    at = on_map(gm)
    at.type("toll")
    at.dice(1, 2, 3, 20)
    for key in ("Return", "Return", "Esc", "B"):
        at.key(key)
    assert len(gm.encounter.battle.order) == 4
    assert gm.encounter.settings.typed_sides == ("Thugs",)


def test_journeys_nest_and_each_stop_keeps_its_history(launch, crypt, inn):
    gm, file = launch(crypt), inn.read_bytes()
    wound(gm, 90)
    battle = gm.encounter.battle
    take_party(gm, "A saved encounter…")
    gm.name_file(inn)
    assert ann(gm) == ("Inn", 90, (5, 5)) and gm.window.isWindowModified()
    gm.key("Ctrl+B")
    wound(gm, 70)
    gm.key("Alt+Left")
    assert ann(gm) == ("Inn", 70, (5, 5))
    gm.key("Alt+Left")
    assert ann(gm) == ("Crypt", 70, (2, 2)) and gm.encounter.battle == battle
    assert not gm.message and inn.read_bytes() == file
    gm.key("Ctrl+Z")
    assert ann(gm)[1] == 90
    gm.key("Ctrl+Z")
    assert ann(gm)[1] == 100 and not gm.window.isWindowModified()


def test_a_stop_that_is_open_is_returned_to_and_never_opened_twice(launch, crypt):
    gm = launch(crypt)
    gm.key("Ctrl+B")
    gm.perform(api.AddToken(api.quick_npc("Rat", 1, (1, 1, 1), 0, 9), (1, 1)))
    sheet = gm.encounter.named("Ann").sheet
    gm.perform(api.EditSheet(gm.encounter.named("Ann").id, sheet.but(name="Dame Ann")))
    take_party(gm, "A saved encounter…")
    gm.name_file(crypt)
    assert [token.name for token in gm.encounter.tokens.values()] == ["Ghoul", "Dame Ann"]
    take_party(gm, "Brawl")
    assert [token.name for token in gm.encounter.tokens.values()] == ["Dame Ann", "Rat"]
    assert len(gm.window.documents.all) == 2


def test_a_file_that_cannot_be_read_leaves_the_party_where_it_is(launch, crypt, tmp_path):
    gm = launch(crypt)
    (tmp_path / "Bad.atomic").write_text("nonsense")
    for path, words in ((tmp_path / "Bad.atomic", "could not be opened"), (crypt, "already there")):
        take_party(gm, "A saved encounter…")
        gm.name_file(path)
        assert words in gm.message
        gm.push("OK")
    assert [document.name for document in gm.window.documents.all] == ["Crypt"]


def test_the_party_goes_to_a_picture(launch, crypt, tmp_path, qtbot):
    picture = QImage(400, 300, QImage.Format.Format_RGB32)
    picture.fill(0x406040)
    picture.save(str(tmp_path / "Glade.png"))
    gm = launch(crypt)
    wound(gm, 40)
    take_party(gm, "A picture…")
    gm.name_file(tmp_path / "Glade.png")
    qtbot.waitUntil(lambda: bool(gm.showing(GridDialog)))
    QTest.keySequence(gm.showing(GridDialog)[0], "Return")
    assert not gm.showing(QDialog)
    assert ann(gm)[:2] == ("Glade", 40) and gm.encounter.board.picture


@pytest.mark.parametrize("keys", ["Ctrl+Q", "Ctrl+W", "Ctrl+N"])
def test_leaving_asks_about_each_stop_and_cancel_keeps_them_all(launch, crypt, keys):
    gm = launch(crypt)
    wound(gm, 90)
    gm.key("Ctrl+B")
    for last in ("Cancel", "Save"):
        assert len(gm.window.documents.all) == 2
        gm.key(keys)
        assert "Save “Brawl”?" in gm.message
        gm.push("Don’t save")
        assert "Save “Crypt”?" in gm.message
        gm.push(last)
    assert api.load(crypt).named("Ann").hp == 90
    assert not gm.window.documents.others


def test_after_a_crash_on_a_journey_both_ends_of_it_come_back(launch, crypt):
    gm = launch(crypt)
    wound(gm, 90)
    gm.key("Ctrl+B")
    wound(gm, 60)
    gm.die()
    gm = launch()
    gm.push("Recover")
    assert ann(gm)[:2] == ("Brawl", 60)
    gm.push("Recover as the way Back")
    gm.key("Alt+Left")
    assert ann(gm) == ("Crypt", 60, (2, 2)) and gm.window.document.path == crypt


def test_it_asks_before_it_drops_text_that_was_refused(launch, crypt):
    gm = launch(crypt)
    at = on_map(gm)
    gm.key("L")
    at.click((6, 6))
    at.type("x" * 300)
    gm.key("Ctrl+B")
    assert gm.window.document.name == "Crypt"
    gm.push("Go on without it")
    assert gm.window.document.name == "Brawl"
