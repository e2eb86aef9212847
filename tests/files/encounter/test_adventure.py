"""Files of several scenes. `ATOMIC_FUZZ_SEEDS=5000` makes the random damage run long."""

import json
import os
import threading
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from atomic_desktop import api
from atomic_desktop.atomic.rules.scenes import scene_content, with_content, with_scene_open
from atomic_desktop.cli import main
from atomic_desktop.files import limits
from atomic_desktop.files.encounter import archive
from atomic_desktop.files.encounter.archive import read_encounter, write_encounter
from atomic_desktop.files.encounter.damage import damage_in
from atomic_desktop.files.encounter.saved_scene import SavedScene
from atomic_desktop.files.encounter.size_limits import Headroom
from atomic_desktop.files.encounter.step_limits import past_a_limit
from atomic_desktop.files.errors import FileError
from tests.files.adventures import adventure, room
from tests.files.encounter.test_archive import (
    as_macos_zips_it,
    as_windows_zips_it,
    members,
    places,
    posix,
    refusal,
    zipped,
)

STATE = adventure()
CELLAR, FIRST, SECOND = (scene.id for scene in STATE.scenes)
SEEDS = int(os.environ.get("ATOMIC_FUZZ_SEEDS", "150"))


@pytest.fixture
def saved(tmp_path):
    write_encounter(STATE, tmp_path / "a.atomic")
    return tmp_path / "a.atomic"


@pytest.fixture
def parsed(monkeypatch):
    """The ids of the scenes that are parsed."""
    ids, parse = [], SavedScene._parse
    monkeypatch.setattr(SavedScene, "_parse", lambda self: ids.append(self._id) or parse(self))
    return ids


def picture_of(state, scene):
    return scene_content(state, scene).board.picture.blob


def replaced(path, name, data):
    contents = members(path) | {name: data}
    return zipped(path, {name: data for name, data in contents.items() if data is not None})


def test_it_comes_back_at_the_party_whichever_scene_was_open(saved, tmp_path):
    assert read_encounter(saved) == STATE
    assert not damage_in(read_encounter(saved))
    for state in (read_encounter(saved), with_scene_open(read_encounter(saved), SECOND)):
        write_encounter(state, tmp_path / "again.atomic")
        assert (tmp_path / "again.atomic").read_bytes() == saved.read_bytes()


def test_opening_a_step_and_saving_parse_no_scene_that_is_not_in_view(saved, parsed):
    before = read_encounter(saved)
    now = api.run(before, api.ChangeHp((1,), "-1"))
    assert not (past_a_limit(before, now) or Headroom(before).refusal(before, now))
    assert not damage_in(now)
    write_encounter(now, saved)
    assert set(parsed) == {CELLAR}


@pytest.mark.parametrize("again", [as_macos_zips_it, as_windows_zips_it])
def test_a_scene_is_edited_by_hand(saved, again):
    contents = members(saved)
    plain = json.loads(contents[f"scene-{FIRST}.json"])
    (bat,) = plain["tokens"].values()
    bat["hp"] = 4
    contents[f"scene-{FIRST}.json"] = json.dumps(plain, indent=2).encode("utf-8-sig")
    state = read_encounter(zipped(saved, again(contents)))
    assert not damage_in(state)
    write_encounter(state, saved)
    assert scene_content(read_encounter(saved), FIRST).tokens[bat["id"]].hp == 4


@pytest.mark.parametrize("pictures", [[], None, [7], ["0" * 64]])
def test_a_wrong_list_of_a_scenes_pictures_loses_none(saved, pictures):
    whole, document = saved.read_bytes(), json.loads(members(saved)["encounter.json"])
    document["scenes"][str(FIRST)]["pictures"] = pictures
    write_encounter(read_encounter(replaced(saved, "encounter.json", json.dumps(document))), saved)
    assert saved.read_bytes() == whole


def with_board(**board):
    return json.dumps({"board": board}).encode()


@pytest.mark.parametrize(("scene", "title"), [(CELLAR, "The Cellar"), (FIRST, "Room 1")])
@pytest.mark.parametrize(
    ("text", "words"),
    [
        (None, "missing"),
        (b'{"board": {', "not valid JSON"),
        (with_board(width=501), "limit is 500 x 500"),
        (with_board(doors=[0] * 10_001), "limit is 10,000"),
        (with_board(width="wide"), "board, width"),
    ],
    ids=["missing", "json", "size", "doors", "value"],
)
def test_a_damaged_scene_is_named_kept_and_can_be_mended(saved, scene, title, text, words):
    good = members(saved)[name := f"scene-{scene}.json"]
    state = read_encounter(replaced(saved, name, text))
    (line,) = damage_in(state)
    assert title in line and words in line
    assert state.party == STATE.party
    assert scene_content(state, SECOND) == scene_content(STATE, SECOND)

    rat = api.quick_npc("Rat", 1, (1, 0, 0), 0, 20)
    write_encounter(api.run(with_scene_open(state, scene), api.AddToken(rat, (9, 7))), saved)
    assert damage_in(read_encounter(saved)) == [line]
    kept = [data for name, data in members(saved).items() if name.startswith("damaged/")]
    assert kept == ([text] if text else [])

    mended = read_encounter(replaced(saved, name, good))
    assert not damage_in(mended)
    assert picture_of(mended, scene).data == picture_of(STATE, scene).data


def test_a_scene_that_does_not_fit_the_party_is_damaged(saved):
    state = read_encounter(replaced(saved, f"scene-{CELLAR}.json", with_board(width=1)))
    assert "off the map" in state.damaged.cause


@pytest.mark.parametrize("scene", [CELLAR, FIRST])
@pytest.mark.parametrize(("data", "words"), [(None, "missing"), (b"other", "damaged")])
def test_a_damaged_picture_is_named_and_kept_until_it_is_put_back(saved, scene, data, words):
    name = f"pictures/{picture_of(STATE, scene).name}"
    state = read_encounter(replaced(saved, name, data))
    (line,) = damage_in(state)
    assert STATE.scene(scene).title in line and words in line
    assert state == STATE
    write_encounter(state, saved)
    assert members(saved).get(name) == data
    write_encounter(with_content(state, SECOND, board=scene_content(STATE, scene).board), saved)
    assert not damage_in(read_encounter(saved))


def test_scripts_and_the_command_line_name_the_damage(saved, capfd):
    replaced(saved, f"scene-{FIRST}.json", b"[")
    with pytest.warns(api.DamageWarning, match="Room 1"):
        assert api.load(saved).party == STATE.party
    for command in (["info"], ["forecast", "--fights", "1"]):
        assert main([*command, str(saved)]) == 0
        assert "The scene “Room 1” could not be read" in capfd.readouterr().err


def test_a_file_that_is_cut_short_gives_all_that_is_there(saved):
    saved.write_bytes(saved.read_bytes()[:-1200])
    state = read_encounter(saved)
    assert state == STATE
    assert 0 < len(damage_in(state)) < 3


def plays_and_saves(state, path):
    for scene in state.scenes:
        api.resolve(with_scene_open(state, scene.id), api.EndTurn())
    write_encounter(state, path)
    again = read_encounter(path)
    assert (again, damage_in(again)) == (state, damage_in(state))


def test_damaged_bytes_are_named_and_cost_nothing_else(saved, tmp_path):
    whole, random, named = saved.read_bytes(), Random(1), 0
    with ZipFile(saved) as zip:
        start = zip.infolist()[1].header_offset
    for _ in range(SEEDS):
        data, size = bytearray(whole), random.choice([1, 1, 4])
        at = random.choice([random.randrange(start, start + 2500), random.randrange(-1000, -4)])
        data[at : at + size] = random.randbytes(size)
        saved.write_bytes(data)
        state = read_encounter(saved)
        lines = damage_in(state)
        named += bool(lines)
        assert state.party == STATE.party and len(lines) <= 2
        for scene in STATE.scenes:
            if not any(scene.title in line for line in lines):
                assert scene_content(state, scene.id) == scene_content(STATE, scene.id)
                assert picture_of(state, scene.id).data == picture_of(STATE, scene.id).data
        plays_and_saves(state, tmp_path / "again.atomic")
    assert named > SEEDS // 5


def test_odd_values_in_a_scene_never_cost_the_file(saved, tmp_path):
    odd = [None, True, -1, 0, 1, 10**30, 1.5, "", "\ud800", "0" * 64, [], [[]], {}, {"a": 1}]
    contents, random, named = members(saved), Random(2), 0
    for _ in range(SEEDS):
        name = random.choice([name for name in contents if name.endswith(".json")])
        document = json.loads(contents[name])
        node, key = random.choice(list(places(document)))
        node[key] = random.choice(odd)
        try:
            state = read_encounter(zipped(saved, contents | {name: json.dumps(document)}))
        except FileError:
            assert name == "encounter.json"
            continue
        named += bool(damage_in(state))
        plays_and_saves(state, tmp_path / "again.atomic")
    assert named > SEEDS // 5


def test_limits_are_checked_before_anything_is_unpacked(saved):
    def claiming(member, size):
        with ZipFile(saved, "w", ZIP_DEFLATED) as zip:
            for name, data in contents.items():
                zip.writestr(name, data)
            zip.getinfo(member).file_size = size
        # Only the directory is left to go by.
        saved.write_bytes(saved.read_bytes().replace(b"PK\3\4", b"XX\3\4"))
        return saved

    contents = members(saved)
    assert "64 MiB" in damage_in(read_encounter(claiming(f"scene-{FIRST}.json", 2**27)))[0]
    assert "1 GiB" in refusal(claiming(f"pictures/{picture_of(STATE, FIRST).name}", 2**30 + 1))
    document = json.loads(contents["encounter.json"])
    document["encounter"]["scenes"] *= 67
    assert "201 scenes" in refusal(
        replaced(zipped(saved, contents), "encounter.json", json.dumps(document))
    )


def step_refusal(before, now):
    found = past_a_limit(before, now) or Headroom(before).refusal(before, now)
    return found.reason if found else ""


def test_the_limit_on_pictures_holds_for_each_scene_and_a_larger_one_for_all(monkeypatch, saved):
    size = picture_of(STATE, FIRST).size
    monkeypatch.setattr(limits, "MOST_BYTES", 2 * size)
    monkeypatch.setattr(limits, "MOST_BYTES_IN_ALL", int(4.5 * size))
    four = api.run(STATE, api.AddScene(room(3)))
    assert not step_refusal(STATE, four)
    write_encounter(four, saved)
    assert read_encounter(saved) == four
    assert not step_refusal(four, api.run(four, api.DuplicateScene(FIRST)))
    assert "all its scenes" in step_refusal(four, api.run(four, api.AddScene(room(4))))
    assert "Its pictures" in step_refusal(STATE, api.run(STATE, api.AddScene(room(3, scale=6))))


def test_a_step_past_a_limit_in_another_scene_is_refused_and_never_saved(saved):
    board = scene_content(STATE, FIRST).board
    wide = with_content(STATE, FIRST, board=board.but(width=501))
    assert "limit is 500 x 500" in step_refusal(STATE, wide)
    with pytest.raises(FileError, match=r"would not open again.*Room 1"):
        write_encounter(wide, saved)
    assert read_encounter(saved) == STATE


@posix
@pytest.mark.parametrize("mishap", ["deleted", "replaced", "unplugged"])
def test_pictures_that_are_read_late_outlast_their_file(saved, monkeypatch, mishap):
    go_on, read = threading.Event(), archive._read_and_close
    monkeypatch.setattr(archive, "_read_and_close", lambda *it: go_on.wait() and read(*it))
    whole, state = saved.read_bytes(), read_encounter(saved, wait=False)
    file = state.board.picture.blob._members._file
    if mishap == "replaced":
        write_encounter(api.Encounter(), saved)
    else:
        saved.unlink()
    if mishap == "unplugged":
        file.close()
        assert "missing" in damage_in(state)[-1]
        saved.write_bytes(whole)
    go_on.set()
    for thread in threading.enumerate():
        if thread.name == "file":
            thread.join()
    assert file.closed
    saved.unlink(missing_ok=True)
    write_encounter(state, saved)
    assert saved.read_bytes() == whole
