"""The start script, in a scratch checkout, with every command recorded instead of run."""

import ast
import importlib.util
import os
import re
import runpy
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "packaging" / "start.py"
linux = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's packages")


@pytest.fixture
def start(tmp_path, monkeypatch):
    spec = importlib.util.spec_from_file_location("start", SCRIPT)
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)
    start.ROOT = tmp_path / "a checkout"
    (start.ROOT / "packaging").mkdir(parents=True)
    for name in "pyproject.toml", "packaging/constraints.txt":
        (start.ROOT / name).write_text("")
    start.ran, start.failing, start.lacking, start.programs = [], set(), set(), {"apt-get"}
    python = Path(start.program("python"))

    def succeeds(command, quietly=False):
        if not quietly:
            start.ran.append(command)
        if "venv" in command:
            python.parent.mkdir(parents=True, exist_ok=True)
            python.touch()
        return start.failing.isdisjoint(command) and (command[0] != str(python) or python.exists())

    start.succeeds = succeeds
    start.hand_over = lambda command: command
    start.loads = lambda library: library not in start.lacking
    start.has_font = lambda: start.FONT not in start.lacking
    monkeypatch.setattr("shutil.which", lambda name: name in start.programs)
    monkeypatch.setattr("os.geteuid", lambda: 0, raising=False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.chdir(tmp_path)
    return start


def installs(start, *arguments):
    start.ran.clear()
    start.main(list(arguments))
    return [command[-1].removeprefix(str(start.ROOT)) for command in start.ran if "pip" in command]


def test_the_app_gets_its_arguments_in_the_callers_folder(start, tmp_path):
    assert start.main(["my map.atomic"]) == [start.program("atomic-desktop"), "my map.atomic"]
    assert Path.cwd() == tmp_path
    make, install = start.ran
    assert make[1:] == ["-m", "venv", str(start.ROOT / ".venv")]
    assert install[-4:] == ["-c", str(start.ROOT / "packaging/constraints.txt"), "-e", install[-1]]


def test_the_tests_run_in_the_checkout_without_a_display(start):
    assert start.main(["test", "-k", "a"]) == [start.program("python"), "-m", "pytest", "-k", "a"]
    assert (Path.cwd(), os.environ["QT_QPA_PLATFORM"]) == (start.ROOT, "offscreen")


def test_it_installs_only_when_something_is_new(start):
    assert installs(start) == [""]
    assert installs(start) == start.ran == []
    assert installs(start, "test") == ["[dev]"]
    assert installs(start, "test") == installs(start) == []
    (start.ROOT / "packaging/constraints.txt").write_text("numpy==2.0")
    assert installs(start) == [""]
    Path(start.program("python")).unlink()
    assert installs(start) == [""]


def test_a_failed_install_says_so_and_is_tried_again(start):
    start.failing = {"install"}
    with pytest.raises(SystemExit, match="could not be installed"):
        start.main([])
    start.failing = set()
    assert installs(start) == [""]


@pytest.mark.parametrize("version", [(3, 10, 0), (3, 15, 0)])
def test_a_wrong_python_is_told_which_are_right(version, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=r"Python 3\.11 to 3\.14"):
        patch.setattr(sys, "version_info", version)
        runpy.run_path(str(SCRIPT))
    assert ast.parse(SCRIPT.read_text(), feature_version=(3, 6))


@linux
@pytest.mark.parametrize(
    ("manager", "command"),
    [
        ("apt-get", "install -y --no-install-recommends fonts-dejavu-core libxcb-cursor0"),
        ("dnf", "install -y dejavu-sans-fonts 'libxcb-cursor.so.0()(64bit)'"),
        ("pacman", "-S --needed --noconfirm ttf-dejavu xcb-util-cursor"),
        ("zypper", "--non-interactive install dejavu-fonts 'libxcb-cursor.so.0()(64bit)'"),
    ],
)
def test_without_leave_to_install_it_prints_the_command(start, monkeypatch, manager, command):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    start.programs, start.failing = {manager, "sudo"}, {"sudo"}
    start.lacking = {"libxcb-cursor.so.0", start.FONT}
    with pytest.raises(SystemExit, match=re.escape(f"sudo {manager} {command}") + "$"):
        start.main([])
    assert start.ran == []


@linux
@pytest.mark.parametrize(("user", "prefix"), [(0, []), (1000, ["sudo"])])
def test_with_leave_it_installs_just_what_is_missing(start, monkeypatch, user, prefix):
    monkeypatch.setattr("os.geteuid", lambda: user)
    start.programs.add("sudo")
    start.lacking, start.failing = {"libEGL.so.1", "libxcb-cursor.so.0"}, {"update"}
    start.main(["test"])
    assert start.ran[:2] == [
        [*prefix, "apt-get", "update"],
        [*prefix, "apt-get", "install", "-y", "--no-install-recommends", "libegl1"],
    ]


@linux
def test_an_unknown_system_is_told_what_is_missing(start, capsys):
    start.programs, start.lacking = set(), {"libEGL.so.1"}
    start.main([])
    assert "Qt needs libEGL.so.1." in capsys.readouterr().err


@linux
def test_a_python_without_venv_names_the_package(start, monkeypatch):
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    with pytest.raises(
        SystemExit, match=rf"apt-get install .* python3\.{sys.version_info[1]}-venv"
    ):
        start.main([])


@linux
def test_libraries_are_really_looked_for():
    loads = runpy.run_path(str(SCRIPT))["loads"]
    assert loads("libEGL.so.1")
    assert not loads("libnot-a-library.so.1")


def test_every_dependency_is_pinned():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = "\n".join(project["dependencies"] + project["optional-dependencies"]["dev"])
    pins = (ROOT / "packaging/constraints.txt").read_text()

    def names(pattern, text):
        return set(re.findall(pattern, text.lower().replace("_", "-"), re.MULTILINE))

    assert names(r"^[\w-]+", needs) <= names(r"^([\w-]+)==", pins)
