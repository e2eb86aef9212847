"""Whatever loads can be drawn, played, exported and saved."""

import os
from contextlib import suppress
from random import Random

import pytest

from atomic_desktop import api
from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.maps import read_map
from atomic_desktop.files.library.starter import CHARACTERS
from atomic_desktop.render.tokens import disc
from tests.files.encounters import png
from tests.files.importing import test_uvtt
from tests.files.library import test_character_file
from tests.files.odd_encounters import EncounterJson, battle, combat
from tests.ui.odd_input.first_use import mutant, visit

SEEDS = int(os.environ.get("ATOMIC_FUZZ_SEEDS", "4"))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", [battle, combat])
def test_odd_values(qtbot, tmp_path, game, seed):
    state, changes = mutant(game(), seed, 20)
    print(*changes, sep="\n")
    assert state != game()
    visit(state, tmp_path)


def test_bad_shapes_and_dangling_ids(qtbot, tmp_path):
    plain = EncounterJson(battle())
    board, token = plain.json["board"], plain.json["tokens"]["1"]
    rings = [[[0, 0], [9, 7], [9, 0], [0, 7]], [[2, 2]] * 3, [[1, 1], [3, 3], [5, 5]]]
    board["rooms"] = [{"outline": ring, "holes": rings} for ring in rings]
    board["props"] = [{"outline": ring} for ring in rings]
    board["doors"] = [{"a": [3, 3], "b": [3, 3]}, {"a": [-10_000, 1], "b": [10_000, 2]}]
    board["picture"] = None
    token["spent"] = [99]
    token["effects"] = [
        {"id": 10**30, "name": "", "kind": "attack", "clock": "source_start", "left": 1}
        | {"source": {"id": -(10**30), "name": "Gone"}}
    ]
    plain.json["markers"][0]["placed_in"] = 404
    plain.json["battle"] |= {"round": 10**6, "parley": {"side": "Nobody", "finished": [404]}}
    plain.json["battle"]["order"].append({"token": 10**30, "total": 0})
    attack = next(entry for entry in plain.json["log"] if entry["kind"] == "attack")
    reversal = {"kind": "reversed", "target": attack["target"], "undone": "damage", "undoes": 999}
    plain.json["log"] += [reversal, attack | {"results": 999}]
    visit(plain.read(), tmp_path)


def test_art_that_is_huge_is_not_decoded(gm, monkeypatch):
    decoded, decode, state = [], pictures.decode, battle()
    monkeypatch.setattr(disc, "decode", lambda data: decoded.append(data) or decode(data))
    small, huge = png(9, 9, seed=77), png(3000, 1)
    tokens = {
        key: state.tokens[key].but(sheet=state.tokens[key].sheet.but(art=Blob.of(data)))
        for key, data in ((1, small), (2, huge))
    }
    gm(state.but(tokens=state.tokens | tokens)).canvas.grab()
    assert small in decoded and huge not in decoded


@pytest.mark.parametrize("seed", range(SEEDS))
def test_odd_maps_and_characters_from_other_files(qtbot, tmp_path, seed):
    def first_read(read, mutants, path):
        for data in mutants:
            path.write_bytes(data)
            with suppress(FileError):
                if found := read(path):
                    return found

    random, file = Random(seed), tmp_path / "cast.json"
    board = first_read(read_map, test_uvtt.mutants(random), tmp_path / "map.uvtt").board
    CHARACTERS.write([battle().tokens[1].sheet.but(art=None)] * 3, file)
    mutants = test_character_file.mutants(random, file.read_bytes())
    state = api.Encounter(board=board, fog={"mode": "sight", "dark": True})
    for number, sheet in enumerate(
        first_read(lambda path: CHARACTERS.read(path).characters, mutants, file)
    ):
        with suppress(api.Refused):
            state = api.run(state, api.AddToken(sheet, (number, 0), ("Party", "Foes")[number % 2]))
    visit(api.run(state, api.StartBattle()) if len(state.tokens) > 1 else state, tmp_path)
