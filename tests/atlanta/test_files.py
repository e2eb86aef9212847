import json
import runpy
from pathlib import Path

import pytest

from atomic_desktop import api, cli
from atomic_desktop.api import atlanta
from atomic_desktop.files.encounter.document import from_document
from tests.atlanta.test_whole_combats import example

ROOT = Path(__file__).parents[2]
KEPT = ROOT / "tests" / "files" / "kept" / "version-1-atlanta.atomic"


def test_the_shipped_example_is_what_its_script_makes_and_has_each_kind_of_trigger():
    assert example() == runpy.run_path(ROOT / "packaging" / "make_atlanta_example.py")["example"]()
    kinds = {each.kind for foe in example().opponents.values() for each in foe.triggers}
    assert kinds == {"success", "approach", "fiction"}


def test_the_kept_file_carries_on_with_every_owed_step():
    """This file is never made again: it stands for what GMs have on their disks."""
    combat = api.load(KEPT)
    assert {step.character: step.kind for step in combat.owed} == {
        2: "defend",
        3: "action",
        4: "absorb",
    }
    assert (len(combat.posts), combat.queue[0].trigger.name) == (1, "Boiler Plate")
    combat = api.run(combat, atlanta.Accept(3), 0)
    assert combat.opponents[8].successes == 2
    combat = api.run(combat, atlanta.Correct(min(atlanta.all_rolls(combat)), "+4"))
    assert combat.step_of(4) is None


@pytest.mark.parametrize(
    ("field", "value", "words"),
    [
        ("characters", {}, "not there"),
        ("posted", 999, "cut short"),
        ("serial", 1, "serial"),
        ("log", [{"kind": "settled"}], "needs its roll"),
    ],
)
def test_a_damaged_combat_is_refused(field, value, words):
    plain = api.load(KEPT).model_dump(mode="json") | {field: value}
    with pytest.raises(api.FileError, match=words):
        from_document({"version": 1, "encounter": plain}, {}.get)


def test_the_command_line(tmp_path, capfd):
    assert cli.main(["info", str(KEPT), "--json"]) == 0
    facts = json.loads(capfd.readouterr().out)
    assert (facts["game"], facts["characters"], facts["owed"]) == ("atlanta", 5, 3)
    assert cli.main(["convert", str(KEPT), str(tmp_path / "copy.atomic")]) == 0
    assert api.load(tmp_path / "copy.atomic") == api.load(KEPT)


@pytest.mark.parametrize("name", ["out.png", "out.pdf"])
def test_a_combat_cannot_be_drawn(name, tmp_path, capfd, qapp):
    assert cli.main(["convert", str(KEPT), str(tmp_path / name)]) == 1
    assert "no map to draw" in capfd.readouterr().err
    assert not list(tmp_path.iterdir())
