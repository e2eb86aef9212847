import doctest
import pkgutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from atomic_desktop import api, atomic
from atomic_desktop.atomic.commands.base import AtomicCommand
from tests.atomic.scenario import duel
from tests.files.encounters import mid_turn


def test_the_examples_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual = Path(__file__).parents[1] / "docs" / "scripting.md"
    text = manual.read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, manual.name, str(manual), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 15) == (0, True)


def test_every_command_is_exported():
    modules = [each.name for each in pkgutil.walk_packages(atomic.__path__, f"{atomic.__name__}.")]
    commands = {
        name
        for module in modules
        for name, kind in vars(import_module(module)).items()
        if kind in AtomicCommand.__subclasses__() and not name.startswith("_")
    }
    assert len(commands) > 30
    assert commands - set(api.__all__) == set()


def test_loading_and_saving_import_no_qt(tmp_path):
    api.save(mid_turn(), path := tmp_path / "a.atomic")
    script = (
        "import sys; from atomic_desktop import api; api.save(api.load(sys.argv[1]), sys.argv[1]);"
        "sys.exit('PySide6' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, path], check=False).returncode == 0


@pytest.mark.parametrize("space", [(12, 0), (-1, 0), (0.5, 0)])
def test_line_of_effect_takes_only_spaces_of_the_map(space):
    with pytest.raises(ValueError, match="not a Space of this 12 x 8 map"):
        api.line_of_effect(mid_turn(), (0, 0), space)


def test_a_script_can_answer_a_roll_with_text():
    table, hero, _ = duel()
    trap = api.ChangeHp((hero,), "2W6 fire")
    assert api.run(table.state, trap, "6 2").tokens[hero].hp == table[hero].hp - 8
    with pytest.raises(api.Refused, match="A d6 gives 1 to 6, not 7"):
        api.run(table.state, trap, "7 1")
