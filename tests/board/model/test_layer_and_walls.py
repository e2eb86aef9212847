from random import Random

import numpy as np
import pytest
from pydantic import TypeAdapter, ValidationError

from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls


def reloaded(thing):
    stored = TypeAdapter(type(thing))
    return stored.validate_json(stored.dump_json(thing))


def test_a_layer_holds_what_an_array_would():
    random, layer, array = Random(1), Layer(), np.zeros((60, 60), np.int8)
    for _ in range(60):
        x, y, width, height = (random.randint(1, 29) for _ in range(4))
        array[y : y + height, x : x + width] = random.choice([0, 0, 5, -128, 127])
        layer = layer.pasted(x, y, array[y : y + height, x : x + width])
        array[x, y] = -3
        layer = layer.painted({(y, x): -3})
        assert (layer.window(-2, -2, 64, 64) == np.pad(array, 2)).all()
        assert layer[width, height] == array[height, width]
    assert reloaded(layer) == layer


def test_painting_copies_only_its_tile_and_erasing_leaves_nothing():
    old = Layer().painted({(0, 0): 1, (40, 40): 2})
    new = old.painted({(1, 1): 3, (40, 40): 2})
    assert new.tiles[2, 2] is old.tiles[2, 2]
    assert old[1, 1] == 0
    assert old.painted({(0, 0): 0, (40, 40): 0}) == Layer()


@pytest.mark.parametrize("text", ['{"0,0": "AAAA"}', '{"0,0": "*"}', '{"x": ""}'])
def test_a_damaged_layer_is_refused(text):
    with pytest.raises(ValidationError):
        TypeAdapter(Layer).validate_json(text)


def test_walls_hold_what_a_set_would_and_find_long_walls_far_from_their_middles():
    random, walls, expected = Random(1), Walls(), set()
    for _ in range(40):
        added = [Wall(*(random.randint(-8, 320) / 4 for _ in range(4))) for _ in range(4)]
        removed = random.sample(sorted(expected), min(len(expected), 2))
        walls, expected = walls.changed(added * 2, removed), expected - {*removed} | {*added}
        assert (sorted(walls), len(walls)) == (sorted(expected), len(expected))
        x, y = added[0].a
        assert set(walls.near((x, y, x, y))) == {
            w
            for w in expected
            if min(w.x1, w.x2) <= x <= max(w.x1, w.x2) and min(w.y1, w.y2) <= y <= max(w.y1, w.y2)
        }
    assert reloaded(walls) == walls == Walls(expected)


def test_changing_walls_copies_only_their_region():
    near, far = Wall(0, 0, 1, 0), Wall(40, 40, 41, 40)
    old = Walls([near, far])
    new = old.changed(remove=[near])
    assert list(new.pieces.values()) == [old.pieces[2, 2]]
    assert list(old) == [near, far]
