"""What the release that wrote format version 1 stored. Those files are never made again."""

import doctest
import json
import re
import shutil
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest

from atomic_desktop import api
from atomic_desktop.api import atlanta
from atomic_desktop.atlanta.text.log import worded
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.text.log import line_of
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.atomic.views.public_log import public_lines
from atomic_desktop.files.encounter.document import from_document
from atomic_desktop.files.library.atlanta import library_of
from atomic_desktop.files.library.starter import open_library
from atomic_desktop.files.recovery import stores
from tests.atomic.event_kinds import CLASSES
from tests.files.library.test_character_file import slots
from tests.files.migrations.version_1_log import as_version_1

KEPT = Path(__file__).parents[1] / "kept" / "version-1"
ENCOUNTERS = sorted(KEPT.parent.rglob("*.atomic"))


@pytest.fixture
def home(tmp_path):
    return shutil.copytree(KEPT / "home", tmp_path / "home")


def stored(path):
    with ZipFile(path) as archive:
        return json.loads(archive.read("encounter.json"))


def changed(old, new, route=()):
    """The routes to the values of `old` that `new` does not hold."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [at for key in old for at in changed(old[key], new.get(key, ...), (*route, key))]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return changed(dict(enumerate(old)), dict(enumerate(new)), route)
    return [] if old == new else [route]


@pytest.mark.parametrize("path", ENCOUNTERS, ids=lambda path: path.stem)
def test_each_file_opens_whole_and_saves_again(path, tmp_path):
    old, encounter = stored(path), api.load(path)
    assert old["version"] == 1
    new = encounter.model_dump(mode="json")
    if encounter.game == "atomic":
        new["log"] = list(map(as_version_1, encounter.log))
        labels = old["encounter"]["board"]["labels"]
        notes = [(tuple(it["at"]), it["text"]) for it in labels if it["note"]]
        assert [(pin.at, pin.text) for pin in GmViewer().view(encounter).pins] == notes
        labels[:] = [{"at": it["at"], "text": it["text"]} for it in labels if not it["note"]]
        old["encounter"]["serial"] += len(notes)
    routes = changed(old["encounter"], new)
    # Other tests cover these two: the clocks of protections, and the numbers of copies.
    copies = [("sheet", "name"), ("source", "name"), ("helper", "name")]
    assert [at for at in routes if at[-1] != "clock" and at[-2:] not in copies] == []
    api.save(encounter, tmp_path / "again.atomic")
    assert stored(tmp_path / "again.atomic")["version"] == 2
    assert api.load(tmp_path / "again.atomic") == encounter


@pytest.mark.parametrize("path", sorted(KEPT.glob("logs/*.atomic")), ids=lambda path: path.stem)
def test_a_log_reads_as_it_did_for_the_gm_and_for_the_players(path):
    """Between them, these logs hold every kind of entry."""
    rows = []
    for entry in api.load(path).log:
        line = line_of(entry)
        told = [part for it in public_lines([entry]) for part in (it.text, it.detail, it.shout)]
        parts = [line.text, line.detail, line.tone, line.working.replace("\n", " "), *told]
        rows.append(" | ".join(parts).rstrip(" |"))
    assert rows == path.with_suffix(".txt").read_text("utf-8").splitlines()


def test_the_kept_logs_hold_every_kind_and_their_causes_and_dice_become_fields():
    entries = [entry for path in KEPT.glob("logs/*.atomic") for entry in api.load(path).log]
    assert {entry.kind for entry in entries} == set(CLASSES) - {
        "absent",
        "copy_set_aside",
        "file_merged",
        "dice",
        "group_check",
        "handed",
        "handout",
        "keeps_bonus_hp",
        "leaves_party",
        "level",
        "loot_added",
        "loot_removed",
        "rejoins",
        "renamed",
        "trap_found",
        "trap_sprung",
        "travels",
    }
    changes = [entry for entry in entries if entry.kind in ("damage", "healing")]
    assert {entry.cause for entry in changes} == {"power", "effect", "fall", "gm"}
    parts = {part.label: part.is_dice for entry in changes for part in entry.parts}
    dice = {label for label in parts if re.search("d[0-9]", label)}
    assert dice and dice == {label for label, is_dice in parts.items() if is_dice} != set(parts)
    assert not any(space for entry in entries for space in entry.spaces)


def test_a_battle_in_the_dark_plays_on_with_its_own_settings():
    crypt = api.load(KEPT / "crypt.atomic")
    assert crypt.settings.openings_give_cover and crypt.settings.alternate_diagonals
    assert (crypt.acting.name, crypt.turn.moved, crypt.turn.action) == ("Hedda Stonewake", 3, False)
    assert crypt.board.picture.blob.data.startswith(b"\x89PNG")
    assert {token.id for token in players_view(crypt).view.tokens} == {1, 2, 3, 5, 6}
    assert [crypt.tokens[key].name for key in (3, 5, 4)] == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]
    left = {}
    while crypt.battle.round < 5:
        crypt = api.run(crypt, api.EndTurn(), dice=Random(1))
        left.setdefault(crypt.battle.round, {it.name for it in crypt.tokens[1].effects})
    assert ("Vigil" in left[2], "Ward" in left[3], left[4]) == (True, True, set())


@pytest.mark.parametrize(
    ("acting", "left", "now"),
    [(1, 2, ("source_start", 2)), (2, 2, ("source_start", 1)), (2, 1, ("bearer_end", 1))],
)
def test_a_protection_gains_no_round_from_its_sources_running_turn(acting, left, now):
    document = stored(KEPT / "crypt.atomic")
    plain = document["encounter"]
    plain["battle"]["turn"]["token"] = acting
    plain["tokens"]["1"]["effects"][0]["left"] = left
    picture = api.load(KEPT / "crypt.atomic").board.picture.blob
    vigil = from_document(document, lambda _: picture).tokens[1].effects[0]
    assert (vigil.clock, vigil.left) == now


def test_a_file_that_leaves_the_doorway_setting_out_keeps_its_old_default():
    for plain in ({"game": "atomic"}, {"game": "atomic", "settings": {"speech_words": 9}}):
        encounter = from_document({"version": 1, "encounter": plain}, {}.get)
        assert encounter.settings.openings_give_cover


def test_a_saved_crate_still_hides_what_is_behind_it():
    crate = {"kind": "crate", "outline": [[3, 0], [4, 0], [4, 9], [3, 9]]}
    verdicts = []
    for version in (1, 2):
        plain = {"game": "atomic", "board": {"props": [dict(crate)]}}
        encounter = from_document({"version": version, "encounter": plain}, {}.get)
        verdicts.append(api.line_of_effect(encounter, (0, 4), (9, 4)).verdict)
    assert verdicts == ["blocked", "clear"]


def test_a_saved_candle_wraith_heals_only_on_a_hit(home):
    (in_library,) = (
        sheet for sheet in open_library(home / "library").entries.values() if sheet.full_hp == 77
    )
    for sheet in (in_library, api.load(KEPT / "crypt.atomic").tokens[6].sheet):
        (touch,) = (power for power in sheet.powers if power.name == "Draining Touch")
        assert [effect.only_on_hit for effect in touch.effects] == [False, True]


def test_a_combat_plays_on_with_its_own_settings():
    train = api.load(KEPT / "train.atomic")
    assert (train.settings.raises, train.settings.defend_spends) == ("next_action", True)
    assert atlanta.post_text(train) == (KEPT / "logs" / "train-post.txt").read_text("utf-8")
    rows = [" | ".join(map(str, worded(it))).replace("\n", " ").rstrip(" |") for it in train.log]
    assert rows == (KEPT / "logs" / "train.txt").read_text("utf-8").splitlines()
    assert [step.character for step in train.owed] == [4, 5]
    train = api.run(train, atlanta.Act(5, train.step_of(5).opponent, "defend", None, dice="++++"))
    assert train.step_of(5).roll.dice.sum == 4
    assert api.run(train, atlanta.Dismiss(train.queue[0].id)).queue == ()


def test_the_library_opens_whole(home):
    folder = home / "library"
    library = open_library(folder)
    names = [sheet.name for sheet in library.entries.values()]
    assert (names.count("Candle Wraith"), names.count("Moor Wolf"), library.damaged) == (1, 0, {})
    assert {sheet.name for sheet in library.removed(9).values()} == {"Candle Wraith", "Moor Wolf"}
    entries = dict(library.entries)
    for kind in (atlanta.Character, atlanta.Opponent):
        entries |= library_of(folder, kind).entries
    paths = list(folder.glob("*/*.json"))
    assert len(paths) == 4
    for path in paths:
        (old,) = json.loads(path.read_bytes())["characters"]
        assert changed(old, entries[path.stem].model_dump(mode="json")) == []


def test_a_recovery_store_left_by_a_crash_gives_every_step(home):
    (last,) = stores.unfinished(home / "recovery")
    crypt = stores.read_copy(last)
    assert (crypt.tokens[5].hp, crypt.tokens[2].hp) == (31, 41)
    assert "Hold the door" in api.log_text(crypt.log)
    assert api.run(crypt, api.EndTurn()).acting.id == 6
    (copies,) = stores.earlier(home / "recovery")
    assert len(copies) == 4
    assert stores.read_copy(copies[-1]) == api.load(KEPT / "crypt.atomic")


def test_damage_in_an_old_file_is_named_and_never_trips_a_migration():
    random, odd = Random(3), [None, 7, "x", [], [[]], {}, {"a": 1}]
    picture = api.load(KEPT / "crypt.atomic").board.picture.blob
    outcomes = set()
    for _ in range(150):
        document = stored(KEPT / "crypt.atomic")
        node, key = random.choice(list(slots(document)))
        node[key] = random.choice(odd)
        try:
            outcomes.add(from_document(document, lambda _: picture).game)
        except api.FileError:
            outcomes.add("refused")
    assert outcomes == {"atomic", "refused"}


def test_the_examples_in_that_releases_manual_run_unchanged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (KEPT / "scripting.md").read_text(encoding="utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, "scripting.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 15) == (0, True)
