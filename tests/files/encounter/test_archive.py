import errno
import json
import os
import stat
import tracemalloc
from pathlib import Path
from random import Random
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZIP_STORED, ZipFile

import pytest

from atomic_desktop import api
from atomic_desktop.files.encounter.archive import read_encounter, write_encounter
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.migrations.chain import VERSION
from atomic_desktop.files.schema import schema_text
from tests.files.encounters import mid_turn

KEPT = Path(__file__).parents[1] / "kept"
JSON = "encounter.json"
posix = pytest.mark.skipif(os.name != "posix", reason="links and modes")


@pytest.fixture
def saved(tmp_path):
    write_encounter(mid_turn(), tmp_path / "cellar.atomic")
    return tmp_path / "cellar.atomic"


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(path, contents, method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def edited(path, route, value):
    contents = members(path)
    node = document = json.loads(contents[JSON])
    *way, last = route.split(".")
    for key in way:
        node = node[key]
    node[last] = value
    return zipped(path, contents | {JSON: json.dumps(document)})


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(FileError) as caught:
        read_encounter(path)
    assert path.read_bytes() == before
    assert len(str(caught.value).splitlines()) == 1
    return str(caught.value)


def test_a_battle_comes_back_exactly_and_saves_to_the_same_bytes(saved, tmp_path):
    again = read_encounter(saved)
    assert again == mid_turn()
    assert again.board.picture.blob.data == mid_turn().board.picture.blob.data
    write_encounter(again, tmp_path / "again.atomic")
    assert (tmp_path / "again.atomic").read_bytes() == saved.read_bytes()


def test_a_picture_is_stored_once_as_it_came(tmp_path):
    state = mid_turn()
    state = api.run(state, api.AddToken(state.tokens[1].sheet, (1, 1)))
    write_encounter(state, tmp_path / "a.atomic")
    with ZipFile(tmp_path / "a.atomic") as archive:
        pictures = {it.filename: it.compress_type for it in archive.infolist()[1:]}
        assert len(archive.infolist()) == 3
    blobs = state.board.picture.blob, state.tokens[1].sheet.art
    assert pictures == {f"pictures/{blob.name}": ZIP_STORED for blob in blobs}


def test_a_kept_file_carries_on_in_mid_turn():
    state = read_encounter(KEPT / "version-1.atomic")
    assert (state.acting.name, state.turn.moved, state.turn.action) == ("Zoë", 1, False)
    assert state.named("Rat 1").hp == 12
    assert state.board.heights[10, 6] == 2
    assert state.named("Rat 2").effects[0].name == "Bleeding"
    with pytest.raises(api.Refused):
        api.run(state, api.attack(1, 2))
    assert api.run(state, api.EndTurn()).acting.name == "Rat 1"


def test_the_published_schema_is_current():
    published = Path(__file__).parents[3] / "docs" / "encounter.schema.json"
    assert json.loads(published.read_bytes()) == json.loads(schema_text()), (
        "Run: python -m atomic_desktop.files.schema docs/encounter.schema.json"
    )


@pytest.mark.parametrize(
    ("route", "value", "words"),
    [
        ("version", VERSION + 1, "newer version"),
        ("version", "1", "no format version"),
        ("encounter.game", "chess", "does not know: “chess”"),
        ("encounter.board.width", 501, "limit is 500 x 500"),
        ("encounter.board.walls", [0] * 100_001, "limit is 100,000"),
        ("encounter.tokens", dict.fromkeys(range(1001)), "limit is 1,000"),
        ("encounter.board.picture.width", 10**7, "300 megapixels"),
        ("encounter.board.walls", [[0, 0, float("nan"), 1, "wall"]], "board, wall 1, entry 3"),
        ("encounter.tokens.1.space", [99, 0], "off the map"),
        ("encounter.battle.turn.token", 77, "who is missing"),
        ("encounter.title", "\ud800", "title"),
        ("encounter.two\nlines", 1, "two lines"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_what_is_wrong_is_named(saved, route, value, words):
    assert words in refusal(edited(saved, route, value))


def test_files_that_are_not_whole_encounters(saved):
    whole, contents = saved.read_bytes(), members(saved)
    for data, words in ((b"", "empty"), (b"hello", "not an Atomic"), (whole[:90], "cut short")):
        saved.write_bytes(data)
        assert words in refusal(saved)
    assert "no encounter.json" in refusal(zipped(saved, {"a.txt": ""}))
    assert "not valid JSON" in refusal(zipped(saved, {JSON: "[" * 100_000}))
    assert "more than one" in refusal(zipped(saved, contents | {f"old/{JSON}": "{}"}))
    assert "compression" in refusal(zipped(saved, contents, ZIP_BZIP2))
    for path, words in ((saved.parent, "folder"), (saved.with_name("gone"), "no such file")):
        with pytest.raises(FileError, match=words):
            read_encounter(path)


@pytest.mark.parametrize(
    ("declared", "words"), [(2**30 + 1, "64 MiB"), (2**27, "64 MiB"), (100, "damaged")]
)
def test_a_zip_bomb_is_refused_without_unpacking_it(tmp_path, declared, words):
    with ZipFile(tmp_path / "bomb.atomic", "w", ZIP_DEFLATED) as archive:
        archive.writestr(JSON, bytes(10**7))
        archive.getinfo(JSON).file_size = declared
    tracemalloc.start()
    cause = refusal(tmp_path / "bomb.atomic")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert words in cause
    assert peak < 10**6


def as_macos_zips_it(contents):
    forks = {f"__MACOSX/cellar/{'._'.join(name.rpartition('/')[::2])}": "x" for name in contents}
    inside = {f"cellar/{name}": data for name, data in contents.items()}
    return {"cellar/": "", "cellar/.DS_Store": "x"} | inside | forks


def as_windows_zips_it(contents):
    text = json.dumps(json.loads(contents[JSON]), indent=2, ensure_ascii=False)
    contents = contents | {JSON: text.replace("\n", "\r\n").encode("utf-8-sig")}
    return {name.replace("/", "\\"): data for name, data in contents.items()} | {"Thumbs.db": "x"}


@pytest.mark.parametrize("again", [as_macos_zips_it, as_windows_zips_it])
def test_a_file_that_was_zipped_again_by_hand(saved, again):
    assert read_encounter(zipped(saved, again(members(saved)))) == mid_turn()


def test_damaged_bytes_give_the_same_encounter_or_one_line(saved):
    whole, expected, random, refused = saved.read_bytes(), mid_turn(), Random(1), 0
    for _ in range(600):
        data = bytearray(whole)
        # The zip's own records are at the two ends.
        at = random.choice([random.randrange(len(data)), random.randrange(-330, 50)])
        data[at : at + random.choice([1, 1, 1, 4, 50])] = random.randbytes(random.choice([1, 1, 4]))
        saved.write_bytes(data)
        try:
            assert read_encounter(saved) == expected
        except FileError:
            refused += bool(refusal(saved))
    assert refused > 100


def places(node):
    for key in range(len(node)) if isinstance(node, list) else node:
        yield node, key
        if isinstance(node[key], list | dict):
            yield from places(node[key])


def test_odd_values_give_one_line_or_an_encounter_that_plays_and_saves(saved, tmp_path):
    odd = [None, True, -1, 0, 2, 10**30, 1.5, float("inf"), "", "9d", "\0", [], [[]], {}, {"a": 1}]
    contents, random, opened = members(saved), Random(2), 0
    for _ in range(500):
        document = json.loads(contents[JSON])
        node, key = random.choice(list(places(document)))
        if random.random() < 0.15:
            del node[key]
        else:
            node[key] = random.choice(odd)
        try:
            state = read_encounter(zipped(saved, contents | {JSON: json.dumps(document)}))
        except FileError:
            assert refusal(saved)
            continue
        opened += 1
        assert api.log_text(state.log) or not len(state.log)
        api.resolve(state, api.EndTurn())
        if opened % 10 == 0:
            write_encounter(state, tmp_path / "again.atomic")
            assert read_encounter(tmp_path / "again.atomic") == state
    assert 50 < opened < 400


@posix
def test_saving_keeps_a_link_and_the_permissions(saved, tmp_path):
    saved.chmod(0o640)
    (link := tmp_path / "link.atomic").symlink_to(saved)
    write_encounter(api.Encounter(title="New"), link)
    assert link.is_symlink()
    assert read_encounter(saved).title == "New"
    assert stat.S_IMODE(saved.stat().st_mode) == 0o640


def test_a_failed_save_leaves_the_old_file_and_nothing_else(saved, monkeypatch):
    def fails(words, state=None, path=saved):
        with pytest.raises(FileError, match=words):
            write_encounter(state or api.Encounter(), path)
        assert read_encounter(saved) == mid_turn()
        assert list(saved.parent.iterdir()) == [saved]

    def full(_):
        raise OSError(errno.ENOSPC, "")

    fails("would not open again.*title", api.Encounter().but(title="x" * 201))
    fails("unplugged", path=saved.parent / "stick" / "a.atomic")
    fails("folder", path=saved.parent)
    monkeypatch.setattr(os, "fsync", full)
    fails("disk is full")
    saved.chmod(0o444)
    fails("read-only")


def test_the_draft_of_a_killed_save_is_cleared_away_once_it_is_old(saved):
    old, fresh = (saved.with_name(f".atomic-draft-{digit * 12}") for digit in "01")
    old.touch()
    fresh.touch()
    os.utime(old, (0, 0))
    write_encounter(mid_turn(), saved)
    assert set(saved.parent.iterdir()) == {saved, fresh}
