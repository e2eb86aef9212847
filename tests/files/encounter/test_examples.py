"""The example encounters that ship."""

import runpy
from pathlib import Path

from atomic_desktop.board.movement.paths import can_stand
from atomic_desktop.files.encounter.archive import read_encounter

ROOT = Path(__file__).parents[3]


def test_each_example_that_the_script_makes_ships_ready_to_play(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    made = runpy.run_path(str(ROOT / "packaging" / "examples.py"))["examples"]()
    made.append(runpy.run_path(str(ROOT / "packaging" / "dungeon.py"))["dungeon"]())
    shipped = [read_encounter(path) for path in (ROOT / "resources" / "examples").glob("*.atomic")]
    shipped = [each for each in shipped if each.game == "atomic"]
    assert {each.title for each in made} == {each.title for each in shipped}
    for each in [*made, *shipped]:
        assert each.battle is None and len({token.side for token in each.tokens.values()}) == 2
        assert all(can_stand(each.board, token.body) for token in each.tokens.values())
