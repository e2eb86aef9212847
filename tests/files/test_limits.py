from itertools import pairwise
from math import cos, sin, tau
from random import Random

import pytest

from atomic_desktop.atomic.model.character import Character
from atomic_desktop.files import limits
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.character_file import CharacterFile
from tests.files.odd_encounters import EncounterJson, battle, combat

_random = Random(1)
SCRIBBLE = [[_random.uniform(0, 12), _random.uniform(0, 8)] for _ in range(2000)]
CIRCLE = [[6 + 4 * cos(n * tau / 2000), 4 + 4 * sin(n * tau / 2000)] for n in range(2000)]


def walls(ring):
    return [[*a, *b, "wall"] for a, b in pairwise(ring)]


def changed(game, route, value):
    node = (plain := EncounterJson(game())).json
    *way, last = route.split(".")
    for key in way:
        node = node[int(key) if isinstance(node, list) else key]
    node[last] = value
    return plain.read()


@pytest.mark.parametrize(
    ("game", "route", "value", "words"),
    [
        (battle, "board.doors", [0] * 10_001, "10,001 doors. The limit is 10,000"),
        (battle, "fog.last_seen", {"rooms": [0] * 10_001}, "10,001 rooms"),
        (battle, "tokens.1.sheet.powers", [0] * 501, "501 powers on one character"),
        (battle, "tokens.1.effects", [0] * 501, "501 effects"),
        (battle, "board.props", [{"outline": SCRIBBLE}], "crosses itself"),
        (battle, "board.walls", walls(SCRIBBLE), "walls cross each other"),
        (battle, "fog.last_seen", {"walls": walls(SCRIBBLE)}, "walls cross each other"),
        (battle, "dropped.0.space", [2**63, 0], "dropped 1, space 1: it should be 10,000 or less"),
        (battle, "tokens.1.hp", "lots", "token 1, hp: it should be a whole number"),
        (battle, "tokens.1.sheet.notes", "\udc00", "token 1, sheet, notes: it holds a broken"),
        (battle, "tokens.1.sheet.powers.0.effects.0.targets.kind", "cone",
         "power 1, effect 1, targets, kind: “cone” is not one of 'self', "),
        (combat, "characters.2.stunts", [0] * 501, "501 stunts"),
        (combat, "characters.2.aspects", ["x" * 201], "aspect 1: it can have 200 letters at most"),
    ],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else "",
)  # fmt: skip
def test_a_refusal_is_in_a_gms_words(game, route, value, words):
    with pytest.raises(FileError) as refusal:
        changed(game, route, value)
    assert words in str(refusal.value)


def test_a_fine_curve_is_no_scribble():
    assert changed(battle, "board.rooms", [{"outline": CIRCLE}]).board.rooms
    assert len(list(changed(battle, "board.walls", walls(CIRCLE)).board.walls)) == 1999


def test_a_name_is_one_line_in_any_script():
    assert Character(name="a\r\nb\tc\u202ed").name == "a b cd"
    assert Character(name="👩‍🚀 می‌رود\xa0龍").name == "👩‍🚀 می‌رود\xa0龍"


def test_a_flood_of_values_is_refused_before_it_is_parsed(tmp_path):
    (path := tmp_path / "a.json").write_bytes(b"[" + b"[]," * (limits.MOST_VALUES // 2))
    with pytest.raises(FileError, match="5,000,000 values"):
        CharacterFile("atomic", Character).read(path)
