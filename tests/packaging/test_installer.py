"""The Linux installer, on a stand-in app and in a scratch home."""

import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TYPE = "application/x-atomic-encounter"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Linux's installer")


def needs(*tools):
    return pytest.mark.skipif(not all(map(shutil.which, tools)), reason=f"needs {tools}")


def run(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout


@pytest.fixture
def home(request, tmp_path, monkeypatch):
    home = tmp_path / getattr(request, "param", "home")
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:")
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.delenv(name, raising=False)
    return home


@pytest.fixture
def built(tmp_path, monkeypatch, home):
    app = tmp_path / "a download"
    app.mkdir()
    for name in ("atomic-desktop", "atomic-encounter"):
        (app / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (app / name).chmod(0o755)
    monkeypatch.syspath_prepend(ROOT / "packaging")
    import_module("build_app").add_installer(app)
    return app


def test_both_programs_run_once_the_download_is_gone(built, home):
    run(built / "install.sh")
    shutil.rmtree(built)
    for name in ("atomic-desktop", "atomic-encounter"):
        assert run(home / ".local/bin" / name, "a") == f"{name} a\n"


@needs("desktop-file-validate")
@pytest.mark.parametrize("home", ["home", 'a "b" $c \\ `d` 100% é'], indirect=True)
def test_the_desktop_entry_is_valid(built, home):
    run(built / "install.sh")
    entry = home / ".local/share/applications/atomic-desktop.desktop"
    assert run("desktop-file-validate", entry) == ""


@needs("gio", "update-mime-database", "update-desktop-database")
@pytest.mark.parametrize("home", ["home", 'a "b" $c \\ `d` é'], indirect=True)
def test_the_desktop_opens_an_encounter_with_the_app(built, home):
    run(built / "install.sh")
    encounter = shutil.copy(ROOT / "resources/examples/The Broken Bridge.atomic", home)
    assert TYPE in run("gio", "info", "-a", "standard::content-type", encounter)
    assert "atomic-desktop.desktop" in run("gio", "mime", TYPE)
    entry = home / ".local/share/applications/atomic-desktop.desktop"
    assert run("gio", "launch", entry, encounter) == f"atomic-desktop {encounter}\n"


def test_an_upgrade_leaves_nothing_of_the_old_app(built, home):
    (built / "old library").touch()
    run(built / "install.sh")
    (built / "old library").unlink()
    assert "there already" not in run(built / "install.sh")
    assert not (home / ".local/lib/atomic-desktop/old library").exists()


def test_the_installed_copy_can_install_itself_again(built, home):
    run(built / "install.sh")
    run(home / ".local/lib/atomic-desktop/install.sh")
    assert run(home / ".local/bin/atomic-desktop") == "atomic-desktop\n"


def test_removing_takes_only_what_was_installed(built, home):
    own = [home / ".local/bin/atomic-encounter", home / ".local/share/atomic-desktop/library/a"]
    for path in own:
        path.parent.mkdir(parents=True)
        path.write_text("mine")
    assert "atomic-encounter was there already" in run(built / "install.sh")
    run(home / ".local/lib/atomic-desktop/install.sh", "--remove")
    assert [path.read_text() for path in own] == ["mine", "mine"]
    assert set(home.rglob("*atomic*")) == {own[0], home / ".local/share/atomic-desktop"}


@pytest.mark.parametrize(("arguments", "words"), [([], "no app beside"), (["-x"], "Usage")])
def test_a_wrong_use_changes_nothing(home, arguments, words):
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run("sh", ROOT / "packaging/linux/install.sh", *arguments)
    assert words in failure.value.stderr
    assert not any(home.iterdir())
