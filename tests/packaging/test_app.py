"""The frozen app's entry, and the smoke test's verdict. The real builds are too slow for here."""

import os
import runpy
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

ROOT = Path(__file__).parents[2]
ENTRY = ROOT / "packaging/app/entry.py"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    return import_module


def test_a_worker_turns_off_before_qt_or_the_app_is_imported():
    code = (
        "import multiprocessing, runpy, sys\n"
        "multiprocessing.freeze_support = lambda: sys.exit(' '.join(sys.modules))\n"
        "runpy.run_path(sys.argv[1], run_name='__main__')"
    )
    ended = subprocess.run([sys.executable, "-c", code, ENTRY], capture_output=True, text=True)
    loaded = set(ended.stderr.split())
    assert "multiprocessing" in loaded
    assert not loaded & {"PySide6", "atomic_desktop"}


@pytest.mark.parametrize(
    ("program", "started"),
    [("atomic-desktop", "window"), ("atomic-encounter", "cli"), ("atomic-encounter.exe", "cli")],
)
def test_the_name_of_the_program_tells_which_starts(monkeypatch, program, started):
    monkeypatch.setattr("atomic_desktop.cli.main", lambda: "cli")
    monkeypatch.setattr("atomic_desktop.ui.app.main", lambda: "window")
    monkeypatch.setitem(sys.modules, "pyi_rth_pyside6", ModuleType("pyi_rth_pyside6"))
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr(sys, "argv", ["a link"])
    monkeypatch.setattr(sys, "executable", f"/app/{program}")
    assert runpy.run_path(str(ENTRY))["main"]() == started


@pytest.mark.parametrize("own", [None, "/mine"])
def test_other_programs_get_the_library_path_that_the_user_had(monkeypatch, own):
    variables = {"LD_LIBRARY_PATH": "/app", "QT_PLUGIN_PATH": "/app/plugins"}
    monkeypatch.setattr(os, "environ", variables | ({"LD_LIBRARY_PATH_ORIG": own} if own else {}))
    runpy.run_path(str(ENTRY))["keep_libraries_private"]()
    assert (os.environ.get("LD_LIBRARY_PATH"), os.environ.get("QT_PLUGIN_PATH")) == (own, None)


@pytest.fixture
def whole(tmp_path):
    """A small source, and what the self-test finds in a whole copy of it."""
    source = tmp_path / "source"
    for name in (
        "atomic_desktop/__init__.py",
        "atomic_desktop/ui/__init__.py",
        "atomic_desktop/ui/lazy.py",
        "docs/images/map.webp",
        "resources/examples/Ford.atomic",
    ):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
        (source / name).touch()
    return source, {
        "folder": shutil.copytree(source, tmp_path / "installed"),
        "modules": ["atomic_desktop.ui", "atomic_desktop.ui.lazy"],
        "opened": ["Ford"],
        "battles": [2],
        "characters": 1,
        "pictures": ["jpeg", "png", "webp"],
        "errors": "",
    }


@pytest.mark.parametrize(
    ("lack", "words"),
    [
        ({"modules": ["atomic_desktop.ui"]}, "atomic_desktop.ui.lazy is missing"),
        ({"opened": []}, "examples"),
        ({"battles": []}, "forecast"),
        ({"characters": 0}, "library"),
        ({"pictures": ["jpeg", "png"]}, "webp"),
        ({"errors": "KeyError in a slot"}, "KeyError"),
    ],
)
def test_the_smoke_test_names_what_a_copy_lacks(script, whole, lack, words):
    source, found = whole
    (fault,) = script("smoke").faults(found | lack, source)
    assert words in fault


def test_the_smoke_test_misses_a_picture_of_the_manual(script, whole):
    source, found = whole
    assert not list(script("smoke").faults(found, source))
    (found["folder"] / "docs/images/map.webp").unlink()
    assert list(script("smoke").faults(found, source)) == [
        "The file docs/images/map.webp is missing."
    ]


@pytest.mark.parametrize("code", ["raise SystemExit(3)", "import time; time.sleep(60)"])
def test_a_command_that_fails_or_hangs_ends_the_build(script, tmp_path, code):
    with pytest.raises(SystemExit, match="This failed"):
        script("scratch").run(sys.executable, "-c", code, folder=tmp_path, timeout=0.3)
