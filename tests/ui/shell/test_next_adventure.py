import pytest
from PySide6.QtWidgets import QLabel

from atomic_desktop import api
from atomic_desktop.atomic.model.loot import Loot
from tests.atomic.scenario import Scenario

NEXT = "Take the party to the next adventure…"


@pytest.fixture
def gm(launch, tmp_path):
    table = Scenario()
    table.pc("Ann", (1, 1), level=5, coins=7)
    table.do(api.MarkAbsent((table.pc("Bo", (2, 1)),)))
    api.save(table.state.but(stash=Loot(coins=30)), tmp_path / "One.atomic")
    return launch(tmp_path / "One.atomic")


def to_file(gm, path):
    gm.choose(NEXT)
    gm.push("A saved adventure…")
    gm.name_file(path)


def test_a_saved_adventure_gets_the_party_after_a_save_and_says_whose_copy_won(gm, tmp_path):
    table = Scenario()
    table.npc("Wolf", (9, 9))
    table.pc("Ann", (4, 4))
    api.save(table.state.but(title="Two", stash=Loot(coins=5)), tmp_path / "Two.atomic")
    gm.wound(40)
    to_file(gm, tmp_path / "Two.atomic")
    assert "Save “One”?" in gm.message
    gm.push("Save")
    assert api.load(tmp_path / "One.atomic").named("Ann").hp == 40
    ann = gm.encounter.named("Ann")
    assert (ann.sheet.level, ann.hp, ann.sheet.coins, ann.space) == (5, 40, 7, (4, 4))
    assert (gm.encounter.stash.coins, gm.encounter.chests[0].loot.coins) == (30, 5)
    assert any("stash is in a hidden chest" in each.text() for each in gm.showing(QLabel))
    assert [(it.token.name, it.absent) for it in gm.encounter.elsewhere.values()] == [("Bo", True)]
    assert any("Two had its own Ann" in each.text() for each in gm.showing(QLabel))


def test_a_copy_with_the_same_sheet_is_named_too(gm, tmp_path):
    api.save(gm.encounter, tmp_path / "Two.atomic")
    to_file(gm, tmp_path / "Two.atomic")
    assert any("had its own Ann and Bo" in each.text() for each in gm.showing(QLabel))


def test_a_new_adventure_has_the_party_on_no_map(gm):
    gm.choose(NEXT)
    gm.push("A new adventure")
    assert (gm.window.document.path, gm.encounter.tokens) == (None, {})
    assert [token.name for token in gm.encounter.party] == ["Ann", "Bo"]
    assert gm.encounter.stash.coins == 30


def test_a_file_that_cannot_take_the_party_changes_nothing(gm, tmp_path):
    before = gm.encounter
    api.save(api.Encounter(stash=Loot(coins=1_000_000)), tmp_path / "Rich.atomic")
    for name, reason in (("Rich", "stash can hold at most"), ("One", "is open already")):
        to_file(gm, tmp_path / f"{name}.atomic")
        assert reason in gm.message
        gm.push("OK")
        assert gm.encounter is before
