import json
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from atomic_desktop import api
from atomic_desktop.cli import main
from atomic_desktop.files.resources import shipped
from tests.atomic.scenario import Scenario
from tests.files.disks import room_for
from tests.files.encounters import mid_turn, png


@pytest.fixture(autouse=True)
def files(qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    api.save(mid_turn(), "cellar.atomic")
    (tmp_path / "noise.png").write_bytes(png(240, 160))
    (tmp_path / "half.png").write_bytes(png(240, 160)[:9000])
    (tmp_path / "bad.atomic").write_text("no")


def test_info(capsys):
    assert main(["info", "cellar.atomic", "--json"]) == 0
    assert json.loads(capsys.readouterr().out) == {
        "game": "atomic", "title": "The Cellar", "width": 12, "height": 8, "pixels_per_space": 4,
        "walls": 2, "doors": 1, "windows": 1, "lights": 1, "tokens": 3, "round": 1,
        "scenes": ["The Cellar"], "party": [token.name for token in mid_turn().party], "storeys": 1,
    }  # fmt: skip
    assert main(["info", "cellar.atomic"]) == 0
    assert "tokens: 3\n" in capsys.readouterr().out


@pytest.mark.parametrize("grid", [["--columns", "6"], ["--pixels-per-space", "40"]])
def test_an_option_gives_a_pictures_grid(grid):
    assert main(["convert", "noise.png", "out.atomic", *grid]) == 0
    board = api.load("out.atomic").board
    assert (board.width, board.height, board.picture.pixels_per_space) == (6, 4, 40)


def test_the_players_version_has_no_hidden_token(tmp_path):
    table = Scenario()
    api.save(table.state, "bare.atomic")
    table.do(api.SetHidden((table.npc("Lurker", (2, 2)),), True))
    api.save(table.state, "lair.atomic")
    for options, same in ((["--players"], True), ([], True), (["--gm"], False)):
        for name in ("bare", "lair"):
            assert main(["convert", f"{name}.atomic", f"{name}.png", *options]) == 0
        assert (QImage("bare.png") == QImage("lair.png")) == same
    assert main(["convert", "lair.atomic", "out.atomic", "--players"]) == 1
    assert not (tmp_path / "out.atomic").exists()


def test_with_no_options_a_map_is_drawn_whole_without_tokens_or_secrets():
    (chapel,) = (shipped("resources") / "examples").glob("*[Cc]hapel*.atomic")
    state = api.load(chapel)
    api.save(api.Encounter(board=state.board), "empty.atomic")
    assert main(["convert", str(chapel), "mat.png"]) == 0
    assert main(["convert", "empty.atomic", "empty.png", "--players"]) == 0
    assert QImage("mat.png") == QImage("empty.png")
    assert main(["convert", "empty.atomic", "empty.png", "--gm"]) == 0
    assert QImage("mat.png") != QImage("empty.png")


@pytest.mark.parametrize("name", ["campaign.atomic", "Campaign.ATOMIC"])
def test_an_encounter_is_replaced_only_by_force(name, capsys):
    api.save(mid_turn(), name)
    assert main(["convert", "noise.png", name, "--columns", "6"]) == 1
    assert "--force" in capsys.readouterr().err
    assert api.load(name) == mid_turn()
    assert main(["convert", "noise.png", name, "--columns", "6", "--force"]) == 0
    assert api.load(name).board.width == 6


@pytest.mark.parametrize("line", ["out.pdf", "out.png", "out.atomic --force"])
@pytest.mark.parametrize("share", [0, 0.02, 0.5, 0.999])
def test_a_disk_that_fills_is_reported_and_the_old_file_stays(line, share, tmp_path, capsys):
    command, out = ["convert", "cellar.atomic", *line.split()], Path(line.split()[0])
    assert main(command) == 0
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with room_for(int(out.stat().st_size * share)):
        status = main(command)
    assert status == 1
    assert f"{out}: The file is too large for the disk" in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_drawing_needs_no_display(tmp_path, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    command = [sys.executable, "-m", "atomic_desktop.cli", "convert", "cellar.atomic", "out.png"]
    subprocess.run(command, check=True)
    image = QImage("out.png")
    assert image.width() / image.height() == pytest.approx(12 / 8, rel=0.1)
    assert main(["convert", "cellar.atomic", "out.pdf", "--page", "Letter"]) == 0
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("info gone.atomic", "gone.atomic: There is no such file"),
        ("convert bad.atomic out.png", "bad.atomic: It is not an Atomic"),
        ("convert noise.png out.atomic", "Give --pixels-per-space or --columns"),
        ("convert half.png out.atomic --columns 6", "half.png: "),
        ("convert noise.png out.atomic --columns 0", "0 columns"),
        ("convert noise.png out.atomic --pixels-per-space nan", "nan is not a number above 0"),
        ("convert noise.png noise.png --columns 6", "written over"),
        ("convert cellar.atomic out.gif", "out.gif must end in"),
        ("convert cellar.atomic nowhere/out.atomic", "out.atomic: Its folder is not there"),
        ("convert cellar.atomic nowhere/out.pdf", "out.pdf: "),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(line, words, tmp_path, capfd):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(SystemExit) as stopped:
        sys.exit(main(line.split()))
    out, err = capfd.readouterr()
    assert stopped.value.code in (1, 2)
    assert (out, err.count("\n")) == ("", 1)
    assert words in err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    "arguments",
    ["info cellar.atomic", "convert cellar.atomic a.atomic", "forecast cellar.atomic --fights 1"],
)
def test_work_on_an_encounter_imports_no_qt(arguments):
    script = (
        "import sys; from atomic_desktop.cli import main;"
        "assert 'numpy' not in sys.modules;"
        "sys.exit(main() or 'PySide6' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, *arguments.split()], check=True)


@pytest.fixture
def adventure():
    """Ann is on the Road. The Lair, under fog, has a hidden Ogre and no entrance."""
    road, lair = Scenario(), Scenario(api.Board(width=9, height=7))
    road.pc("Ann", (2, 2))
    lair.do(api.SetHidden((lair.npc("Ogre", (4, 4), full_hp=9),), True))
    lair.do(api.SetFog("sight"))
    api.save(lair.state, "lair.atomic")
    api.save(api.run(road.state.but(title="Road"), api.AddScene(lair.state, "Lair")), "a.atomic")


def test_info_lists_the_scenes_and_the_party(adventure, capsys):
    assert main(["info", "a.atomic", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert (facts["scenes"], facts["party"], facts["width"]) == (["Road", "Lair"], ["Ann"], 30)
    assert main(["info", "a.atomic"]) == 0
    assert "scenes: Road, Lair\n" in capsys.readouterr().out


def test_a_scene_is_drawn_as_if_it_were_a_file_of_its_own(adventure, capsys):
    for options in [], ["--gm"]:
        assert main(["convert", "a.atomic", "scene.png", "--scene", "lair", *options]) == 0
        assert main(["convert", "lair.atomic", "file.png", *options]) == 0
        assert QImage("scene.png") == QImage("file.png")
    assert main(["convert", "a.atomic", "seen.png", "--scene", "Lair", "--players"]) == 1
    assert "not in this scene" in capsys.readouterr().err


def test_a_scene_is_saved_alone_but_never_over_its_adventure(adventure, capsys):
    assert main(["convert", "a.atomic", "one.atomic", "--scene", "Lair"]) == 0
    alone = api.load("one.atomic")
    assert (alone.title, len(alone.scenes), alone.named("Ogre").hp) == ("Lair", 1, 9)
    assert main(["convert", "a.atomic", "a.atomic", "--scene", "Lair", "--force"]) == 1
    assert len(api.load("a.atomic").scenes) == 2
    assert main(["convert", "a.atomic", "two.atomic", "--scene", "Liar"]) == 1
    assert "“Liar”, only “Road” and “Lair”" in capsys.readouterr().err


def test_the_forecast_of_a_scene_takes_the_party_there(adventure, capsys):
    options = ["--scene", "Lair", "--fights", "3", "--cores", "1", "--json"]
    assert main(["forecast", "a.atomic", *options]) == 0
    assert {each["name"] for each in json.loads(capsys.readouterr().out)["damage"]} == {
        "Ann",
        "Ogre",
    }
