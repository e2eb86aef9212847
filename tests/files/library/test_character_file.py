import json
from itertools import count, islice
from random import Random

import pytest

from atomic_desktop.core.blob import Blob
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.library.starter import CHARACTERS, starter_characters

FIRST, SECOND = starter_characters()[:2]
SHEETS = (FIRST.but(name="Zoë <b>", art=Blob.of(b"art")), SECOND)


@pytest.fixture
def path(tmp_path):
    CHARACTERS.write(SHEETS, tmp_path / "cast.json")
    return tmp_path / "cast.json"


def rewrite(path, change):
    document = json.loads(path.read_bytes())
    change(document)
    path.write_text(json.dumps(document))


def test_a_hand_typed_game_is_read_in_any_case(path):
    rewrite(path, lambda document: document.update(game=" Atomic "))
    assert CHARACTERS.read(path).characters == SHEETS


def test_every_ready_character_comes_back_the_same(path):
    CHARACTERS.write(starter_characters(), path)
    assert CHARACTERS.read(path).characters == starter_characters()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_it_survives_a_windows_editor(path, encoding):
    path.write_bytes(path.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    found = CHARACTERS.read(path)
    assert (found.characters, found.faults) == (SHEETS, ())


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda d: d["characters"][0].update(level=0), "Character 1 (Zoë <b>): level"),
        (lambda d: d["characters"][0].update(sped=3), "sped"),
        (lambda d: d["characters"][0].update(name="\ud800"), "Character 1"),
        (lambda d: d["pictures"].clear(), "the picture is missing"),
        (lambda d: d["pictures"].update({SHEETS[0].art.name: "AAAA"}), "the picture is damaged"),
    ],
)
def test_one_damaged_character_does_not_lose_the_rest(path, change, fault):
    rewrite(path, change)
    found = CHARACTERS.read(path)
    assert found.characters == (SECOND,)
    assert fault in found.faults[0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"version": 3}, "newer version"),
        ({"version": "1"}, "no format version"),
        ({"game": "Atlanta"}, "another game"),
        ({"game": "atomc"}, "must be one of: atomic, atlanta"),
        ({"format": "x"}, "not a file of characters"),
        ({"characters": []}, "holds no characters"),
        ({"characters": {}}, "list of characters is missing"),
        ({"characters": [0] * 5001}, "5000 characters at most"),
    ],
)
def test_a_refusal_names_its_cause(path, changes, cause):
    rewrite(path, lambda document: document.update(changes))
    with pytest.raises(FileError, match=cause):
        CHARACTERS.read(path)


def slots(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


def mutants(random, whole):
    odd = [None, True, -1, 10**30, 1.5, float("nan"), "", "9999d9999", "\udc00", [], [[]], {"a": 1}]
    for number in count():
        if number % 2:
            document = json.loads(whole)
            everywhere = list(slots(document))
            top = [(document, key) for key in document]
            for node, key in random.sample(random.choice([top, everywhere, everywhere]), 2):
                node[key] = random.choice(odd)
            data = json.dumps(document).encode()
        else:
            at = random.randrange(len(whole))
            junk = random.choice([random.randbytes(2), b"", b"[" * 100_000, b"9" * 5000])
            data = whole[:at] + junk + whole[at + random.choice([0, 1, 40, len(whole)]) :]
        yield data


def test_mutated_files_are_read_or_refused(path):
    outcomes = set()
    for data in islice(mutants(Random(5), path.read_bytes()), 400):
        path.write_bytes(data)
        try:
            found = CHARACTERS.read(path)
        except FileError as error:
            assert str(error).isprintable()
            outcomes.add("refused")
            continue
        outcomes.add("partly" if found.faults else "whole")
        # Whatever is let in must be fit to keep.
        for sheet in found.characters:
            again = sheet.model_dump_json()
            assert type(sheet).model_validate_json(again, context=lambda _: SHEETS[0].art) == sheet
    assert outcomes == {"refused", "partly", "whole"}


def hand_edited(path, *sheets):
    rewrite(path, lambda document: document.update(characters=list(sheets)))
    return CHARACTERS.read(path)


@pytest.mark.parametrize(
    ("typed", "rank"),
    [("PC", "pc"), ("Grunt", "grunt"), ("minion ", "minion"), ("Epic Boss", "epic_boss")],
)
def test_a_rank_is_read_as_it_was_meant(path, typed, rank):
    found = hand_edited(path, {"name": "Plain"}, {"name": "Typed", "rank": typed})
    assert ([each.rank for each in found.characters], found.faults) == (["grunt", rank], ())


def test_so_is_every_other_keyword(path):
    bite = {"name": "Bite", "trait": "MIND", "effects": [{"kind": "Move Enemy"}]}
    typed = {"name": "Bat", "move_types": ["Fly"], "skills": {"Perception": 4}, "powers": [bite]}
    (bat,) = hand_edited(path, typed).characters
    assert (bat.move_types, bat.skills) == (("fly",), {"perception": 4})
    assert (bat.powers[0].trait, bat.powers[0].effects[0].kind) == ("mind", "move_enemy")


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ({"name": ""}, "Character 2: name: it is empty"),
        ({"name": " \t"}, "Character 2: name: it is empty"),
        ({"name": "Rat", "rank": "Boss"}, "“Boss” is not one of"),
        ({"name": "Rat", "rank": "Fly"}, "is not one of"),
        ({"name": "Rat", "skills": {"nature": 1, "Nature": 2}}, "“Nature” is not one of"),
    ],
)
def test_what_cannot_be_meant_is_reported(path, typed, fault):
    found = hand_edited(path, {"name": "Plain"}, typed)
    assert len(found.characters) == 1
    assert fault in found.faults[0]
