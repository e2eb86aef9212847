import json
from base64 import encodebytes
from itertools import count, islice
from random import Random

import pytest
import shapely

from atomic_desktop.board.model.board import Board, Door, Light
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.maps import is_map, read_map
from tests.files.importing.made_maps import encoded, flat, points, portal, uvtt, written


@pytest.fixture
def read(tmp_path):
    return lambda *lines, **fields: read_map(written(tmp_path, uvtt(*lines, **fields)))


def rooms(board):
    lines = [shapely.LineString([each.a, each.b]) for each in (*board.walls, *board.doors)]
    faces = shapely.polygonize([shapely.union_all(lines)]).geoms
    return sum(face.area > 0.1 for face in faces)


def test_a_cropped_export_sits_on_its_picture(read):
    board, notes = read(
        [(40, 43), (48, 43)],
        [(49, 43), (70, 43)],
        [(3, 3), (9, 3)],
        origin=(46, 41),
        picture=encoded(flat(200, 160)),
        objects_line_of_sight=[points((50, 45), (51, 46))],
        portals=[portal((48, 43), (49, 43)), portal((4, 4), (5, 4))],
        lights=[
            {"position": {"x": 47.5, "y": 42}, "range": 3, "color": "ffBFF2F7"},
            {"position": {"x": 4, "y": 4}, "range": 3},
        ],
    )
    assert set(board.walls) == {Wall(0, 2, 2, 2), Wall(3, 2, 10, 2), Wall(4, 4, 5, 5)}
    assert board.doors == (Door(a=(2, 2), b=(3, 2)),)
    assert board.lights == (Light(at=(1.5, 1), range=3, colour="#bff2f7"),)
    # The picture's real size wins over pixels_per_grid.
    assert (board.picture.origin, board.picture.pixels_per_space, notes) == ((0, 0), 20, ())


def test_a_fractional_origin_shifts_the_picture_and_keeps_walls_on_the_grid(read):
    board, _ = read([(4, 2), (4, 5)], origin=(2.5, 1.25), picture=encoded(flat(100, 80)))
    assert (board.width, board.height, board.picture.origin) == (11, 9, (0.5, 0.25))
    assert list(board.walls) == [Wall(2, 1, 2, 4)]


def test_walls_on_the_border_stay_and_those_of_no_length_go(read):
    board, _ = read([(0, 0), (0, 0), (10, 0), (10, 8)], [(3, 3), (3, 3)], [(5, 5)], [])
    assert set(board.walls) == {Wall(0, 0, 10, 0), Wall(10, 0, 10, 8)}


def test_outlines_are_closed_and_become_walls(read):
    ring = points((2.3, 2.3), (6.4, 2.5), (6.2, 6.6), (2.305, 2.307))
    board, _ = read(objects_line_of_sight=[ring])
    assert (rooms(board), board.props) == (1, ())


def test_portals_are_doors_unless_open_and_count_once(read):
    board, _ = read(
        portals=[
            portal((1, 1), (2, 1)),
            portal((2.01, 1), (1, 1), closed=False),
            portal((4.125, 1), (4.875, 1), closed=False),
            portal((4.875, 1), (4.125, 1), closed=False),
            portal((7, 1), (8, 1), closed=None),
        ]
    )
    assert board.doors == (Door(a=(1, 1), b=(2, 1)), Door(a=(7, 1), b=(8, 1)))
    assert list(board.walls) == [Wall(4.125, 1, 4.875, 1, "window")]


def test_an_open_portal_as_wide_as_a_door_seals_no_room(read):
    board, notes = read(portals=[portal((4, 1), (5, 1), closed=False)])
    assert board.doors == (Door(a=(4, 1), b=(5, 1), open=True),) and not list(board.walls)
    assert "came in as open doors" in notes[-1]


def test_walls_that_stay_near_a_grid_line_go_on_it_and_still_meet_the_others(read):
    board, _ = read([(2.05, 1.013), (6.04, 0.97)], [(6.04, 0.97), (8.5, 3.5)], [(1.07, 5), (1, 7)])
    assert set(board.walls) == {
        Wall(2.05, 1, 6.04, 1),
        Wall(6.04, 1, 8.5, 3.5),
        Wall(1, 7, 1.07, 5),
    }


@pytest.mark.parametrize("seed", range(25))
def test_gaps_of_up_to_a_tenth_are_closed(read, seed):
    random = Random(seed)

    def shaken(*corners):
        return [tuple(v + random.uniform(-0.034, 0.034) for v in corner) for corner in corners]

    corners = [(1.03, 1.03), (4, 1.03), (5, 1.03), (8.5, 1.03), (8.5, 5.5), (1.03, 7)]
    sides = [shaken(corners[i - 1], corner) for i, corner in enumerate(corners)]
    door = portal(*sides.pop(2))
    divider = shaken((6, 1.03), (4.765, 6.25))
    assert rooms(read(*sides, sides[0], divider, portals=[door]).board) == 2


def test_a_wider_gap_is_left_open(read):
    assert rooms(read([(2.2, 1), (5, 1), (5, 5), (1, 5), (1, 1), (2, 1)]).board) == 0


@pytest.mark.parametrize(
    ("given", "colour"),
    [("ffeccd8b", "#eccd8b"), ("80A0B0C0", "#a0b0c0"), ("A0b0C0", "#a0b0c0"), ("?", "#ffd9a0")],
)
def test_light_colours(read, given, colour):
    board, _ = read(lights=[{"position": {"x": 1, "y": 1}, "color": given, "intensity": 900}])
    assert board.lights[0].colour == colour


def test_without_a_picture_the_walls_come_in_and_no_path_is_read(read, tmp_path):
    (tmp_path / "there.png").write_bytes(encoded(flat(100, 80)))
    for image in ("", None, "there.png", str(tmp_path / "there.png"), "maps/cave"):
        board, (note,) = read([(1, 1), (2, 1)], image=image, size=(10.0, 8.0), format=7, new=[1])
        assert (board.picture, len(board.walls)) == (None, 1)
        assert "no picture" in note


@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
@pytest.mark.parametrize("prefix", ["", "data:image/x;base64,"])
def test_pictures_stay_as_they_were_encoded(read, kind, prefix):
    data = encoded(flat(100, 80), kind)
    text = prefix + encodebytes(data).decode().rstrip("=\n")
    assert read(image=text).board.picture.blob.data == data


def test_a_picture_of_another_shape_gets_a_note(read):
    assert "not the shape" in read(picture=encoded(flat(100, 50))).notes[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_again_on_windows(tmp_path, encoding):
    path = tmp_path / "MAP.UVTT"
    path.write_text(json.dumps(uvtt([(1, 1), (2, 1)]), indent=1), encoding)
    assert is_map(path)
    assert list(read_map(path).board.walls) == [Wall(1, 1, 2, 1)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ('{"resolution": {', "cut short"),
        ("[" * 100_000, "not Universal VTT"),
        ('{"walls": []}', 'no "resolution"'),
        (uvtt(size=(501, 4)), "limit is 500 × 500"),
        (uvtt(size=(0, 4)), "map_size"),
        (uvtt([(1, float("nan")), (2, 2)]), "line of sight 1, entry 1, y"),
        (uvtt(portals=[{"bounds": []}]), "portal 1, bounds"),
        ("[" + "0," * 5_000_000 + "0]", "5,000,000 values"),
        (uvtt(*([(0, n / 30), (99, 99 - n / 30)] for n in range(800)), size=(99, 99)), "cross"),
        (uvtt(line_of_sight=[[0] * 100_002]), "limit is 100,000"),
        (uvtt(picture=encoded(flat(100, 80))[:-60]), "damaged"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_files_name_the_cause(tmp_path, text, cause):
    path = tmp_path / "bad.dd2vtt"
    path.write_text(text if isinstance(text, str) else json.dumps(text))
    with pytest.raises(FileError, match=cause):
        read_map(path)


ODD = [None, True, 0, -1, 1e-9, 0.5, 499.9, 9e5, -9e5, 1e308, 10**400, "", "é", "7", [], {}, [[]]]


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


def mutants(random):
    sound = json.dumps(
        uvtt(
            [(1, 1), (4, 1.02), (4.05, 5)],
            picture=encoded(flat(20, 16)),
            objects_line_of_sight=[points((6, 6), (7, 6), (7, 7), (6, 6.01))],
            portals=[portal((4, 5), (5, 5), closed=True)],
            lights=[{"position": {"x": 2, "y": 2}, "range": 4, "color": "ffffffff"}],
        )
    )
    for turn in count():
        plain = json.loads(sound)
        for holder, key in random.sample(list(places(plain)), random.randint(1, 2)):
            holder[key] = random.choice(ODD)
        data = bytearray(json.dumps(plain).encode())
        if turn % 5 == 0:
            data[random.randrange(len(data))] = random.randrange(256)
        yield data


@pytest.mark.filterwarnings("error")
def test_a_mutated_file_loads_whole_or_is_refused_clearly(tmp_path):
    path, loaded = tmp_path / "mutant.uvtt", 0
    for data in islice(mutants(Random(4)), 500):
        path.write_bytes(data)
        try:
            board = read_map(path).board
        except FileError as error:
            assert 10 < len(str(error)) < 200
            continue
        loaded += 1
        blobs = {}
        text = board.model_dump_json(context=blobs)
        assert Board.model_validate_json(text, context=blobs.get) == board
    assert 50 < loaded < 450
