"""The example encounters that ship."""

import re
import runpy
from pathlib import Path

from atomic_desktop import api
from atomic_desktop.atomic.model.journal import PICTURE, Link
from atomic_desktop.atomic.rules.scenes import scene_content
from atomic_desktop.board.movement.paths import can_stand
from atomic_desktop.files.encounter.archive import read_encounter

ROOT = Path(__file__).parents[3]
CHAPEL = ROOT / "resources" / "examples" / "Under Morrow Chapel.atomic"


def test_each_example_that_the_script_makes_ships_ready_to_play(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    made = runpy.run_path(str(ROOT / "packaging" / "examples.py"))["examples"]()
    made.append(runpy.run_path(str(ROOT / "packaging" / "dungeon.py"))["dungeon"]())
    shipped = [read_encounter(path) for path in (ROOT / "resources" / "examples").glob("*.atomic")]
    shipped = [each for each in shipped if each.game == "atomic"]
    assert {each.title for each in made} == {each.title for each in shipped}
    # Pictures are named by their hash, which differs with the encoder.
    assert [page.title for page in made[-1].pages] == [it.title for it in api.load(CHAPEL).pages]
    for each in [*made, *shipped]:
        assert each.battle is None and len({token.side for token in each.tokens.values()}) == 2
        assert all(can_stand(each.board, token.body) for token in each.tokens.values())


def test_every_link_in_the_adventures_journal_leads_somewhere():
    state = api.load(CHAPEL)
    reached = {pin.page for it in state.scenes for pin in scene_content(state, it.id).pins}
    fights = set()
    for page in state.pages:
        for address in re.findall(r"\]\((.+?)\)", page.text):
            link = Link.parse(address)
            if link is None:
                assert address in [PICTURE + blob.name for blob in page.pictures]
            elif link.kind == "page":
                reached.add(link.id)
            elif link.kind == "scene":
                assert state.scene(link.id).title
            else:
                fights.add(scene_content(state, link.id).tokens[link.token].group)
    assert reached == {page.id for page in state.pages}
    assert fights == {"Wolves", "1 Ossuary", "2 Cistern", "3 Sanctum", "3 Bell ringers"}


def test_the_adventures_exits_lead_from_the_crypt_to_the_village():
    state = api.load(CHAPEL)
    for way, scene in (
        ("Stair", "Chapel"),
        ("Trapdoor", "Crypt"),
        ("Ladder", "Chapel"),
        ("Lane", "Tallow Mere"),
    ):
        state = api.run(state, api.LeaveBy(way))
        assert state.scene(state.party_scene).title == scene
        assert sum(token.in_party for token in state.tokens.values()) == 4
        assert all(can_stand(state.board, token.body) for token in state.tokens.values())
