import ctypes
import json
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import MagicMock

import pytest

from atomic_desktop.render.tokens.coordinates import space_name
from atomic_desktop.ui.players import displays, inhibit_sleep
from atomic_desktop.ui.user_data.settings import settings
from tests.ui.players.driver import skirmish


def run_with_a_projector(tmp_path, *arguments, scaling=1):
    screens = [
        {"name": "Laptop", "x": 0, "y": 0, "width": 1400, "height": 800, "logicalDpi": 96},
        {
            "name": "TV",
            "x": 1400,
            "y": 0,
            "width": 1920,
            "height": 1080,
            "logicalDpi": 96 * scaling,
        },
    ]
    layout = {"screens": [screen | {"logicalBaseDpi": 96} for screen in screens]}
    (tmp_path / "displays.json").write_text(json.dumps(layout))
    environment = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=displays.json",
        "PYTHONPATH": str(Path(__file__).parents[3]),
    }
    command = [sys.executable, "-m", *arguments]
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Traceback" not in run.stderr


@pytest.mark.parametrize("scaling", [1, 1.5])
def test_a_projector_is_calibrated_turned_and_unplugged(tmp_path, scaling):
    run_with_a_projector(tmp_path, "tests.ui.players.two_displays", str(scaling), scaling=scaling)


def test_the_gms_view_is_covered_when_displays_change(tmp_path):
    run_with_a_projector(
        tmp_path, "pytest", "-q", str(Path(__file__).with_name("lost_displays.py"))
    )


def test_a_spoiled_calibration_is_forgotten(qapp):
    display = qapp.primaryScreen()
    settings.put(f"displays/{displays.key_of(display)}", '{"inches": 0, "turns": 9}')
    assert displays.setup_of(display) == displays.DisplaySetup()


def test_the_displays_are_kept_awake_while_it_is_open(open_screen, monkeypatch):
    requests = []

    @contextmanager
    def request():
        requests.append("awake")
        yield
        requests.append("free")

    monkeypatch.setattr(inhibit_sleep, "awake", request)
    at = open_screen(skirmish()[0].state)
    at.projector.open("window")
    assert requests == ["awake"]
    at.focus()
    at.key("Shift+F5")
    assert requests == ["awake", "free"]


def test_windows_is_asked_to_stay_awake(monkeypatch):
    monkeypatch.setattr(ctypes, "windll", system := MagicMock(), raising=False)
    with inhibit_sleep._windows():
        pass
    calls = system.kernel32.SetThreadExecutionState.call_args_list
    assert [call.args[0].value for call in calls] == [0x80000003, 0x80000000]


def test_a_mac_is_asked_to_stay_awake(monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", start := MagicMock())
    process = start.return_value.__enter__.return_value
    with inhibit_sleep._mac():
        assert start.call_args.args[0][1:] == ["-di", "-w", str(os.getpid())]
        process.terminate.assert_not_called()
    process.terminate.assert_called_once()


def test_spaces_are_named_as_on_a_chessboard():
    spaces = [(0, 0), (25, 9), (26, 0), (499, 499)]
    assert [space_name(space) for space in spaces] == ["A1", "Z10", "AA1", "SF500"]
