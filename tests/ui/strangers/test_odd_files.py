"""Whatever loads can be drawn, played, exported and saved."""

import os

import pytest

from atomic_desktop.core.blob import Blob
from atomic_desktop.files import pictures
from tests.files.fights import png
from tests.files.oddities import Plain, battle, combat
from tests.ui.strangers.visits import mutant, visit

SEEDS = int(os.environ.get("ATOMIC_FUZZ_SEEDS", "4"))


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("game", [battle, combat])
def test_odd_values(qtbot, tmp_path, game, seed):
    state, changes = mutant(game(), seed, 20)
    print(*changes, sep="\n")
    assert state != game()
    visit(state, tmp_path)


def test_bad_shapes_and_dangling_ids(qtbot, tmp_path):
    plain = Plain(battle())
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
    plain.json["log"][-1] |= {"results": 999, "undoes": 999}
    visit(plain.read(), tmp_path)


def test_art_that_is_huge_is_not_decoded(gm, monkeypatch):
    decoded, decode, state = [], pictures.decode, battle()
    monkeypatch.setattr(pictures, "decode", lambda data: decoded.append(data) or decode(data))
    small, huge = png(9, 9, seed=77), png(3000, 1)
    tokens = {
        key: state.tokens[key].but(sheet=state.tokens[key].sheet.but(art=Blob.of(data)))
        for key, data in ((1, small), (2, huge))
    }
    gm(state.but(tokens=state.tokens | tokens)).canvas.grab()
    assert small in decoded and huge not in decoded
