from random import Random

import pytest
from PySide6.QtGui import QColor, QPainter

from atomic_desktop.files import pictures
from atomic_desktop.files.errors import FileError
from atomic_desktop.files.importing.grid import Grid, UnsureGrid, boxed
from atomic_desktop.files.importing.grid_detect import find_grid
from atomic_desktop.files.importing.grid_from_name import named_grids
from atomic_desktop.files.importing.maps import read_map
from tests.files.importing.made_maps import black_png, encoded, flat, ground, ruled, saved

LOOKS = {
    "solid": {},
    "faint": {"colour": "#20ffffff", "width": 1},
    "dotted": {"colour": "#90000000", "dashes": [0.5, 3]},
    "dashed": {"dashes": [6, 6]},
    "thick": {"width": 5},
    "very thick": {"width": 12, "cell": 131.3},
}


def compressed(image, quality=70):
    return pictures.decode(encoded(image, "jpeg", quality))


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("seed", range(2))
def test_a_printed_grid_is_found_to_a_fraction_of_a_pixel(look, seed):
    random = Random(f"{look}{seed}")
    lines = {"cell": random.uniform(30, 105), "x": random.uniform(0, 30), "y": 11.3, **LOOKS[look]}
    (grid, *_), sure, _ = find_grid(compressed(ruled(ground(1100, 800, seed), **lines)))
    assert sure
    for step in (0, 1100 // lines["cell"]):
        assert grid.miss(*(lines[axis] + step * lines["cell"] for axis in "xy")) < 0.4


def test_a_fractional_cell_does_not_drift(tmp_path):
    path = saved(tmp_path, "map.png", ruled(ground(2082, 694), 69.4))
    board = read_map(path).board
    assert (board.width, board.height, board.picture.origin) == (30, 10, (0, 0))
    assert board.picture.pixels_per_space == 69.4


def test_a_picture_that_is_shrunk_to_be_searched_gives_its_own_pixels():
    (grid,), sure, _ = find_grid(ruled(ground(5400, 700), 102.4, 40, 70, width=2))
    assert sure
    assert max(grid.miss(40, 70), grid.miss(40 + 50 * 102.4, 70)) < 0.5


def test_the_printed_grid_beats_floor_tiles_and_bold_walls():
    image = ruled(ground(1200, 900), 30, colour="#c0000000", within=(200, 150, 600, 500))
    ruled(image, 240, colour="black", width=4, within=(0, 0, 1200, 400))
    finding = find_grid(compressed(ruled(image, 60, dashes=[1, 2])))
    assert finding[:2] == ((Grid(60),), True)


def test_a_plan_on_white_paper_may_have_its_grid_in_the_rooms_alone():
    image = ruled(flat(1000, 800, "white"), 40, within=(120, 120, 640, 480))
    assert find_grid(image)[:2] == ((Grid(40),), True)


@pytest.mark.parametrize("size", [(900, 700), (30, 20), (1, 1), (2000, 9), (72, 72)])
@pytest.mark.parametrize("quality", [10, 90])
def test_no_grid_is_no_answer(size, quality):
    for image in (ground(*size), flat(*size)):
        assert find_grid(compressed(image, quality))[:2] == ((), False)


def test_floor_tiles_give_a_choice_that_the_name_or_an_option_settles(tmp_path):
    tiled = ruled(ground(1080, 840), 40, 7, 7, width=3, within=(240, 120, 600, 480))
    path = saved(tmp_path, "hall.jpg", tiled)
    with pytest.raises(UnsureGrid, match="120") as unsure:
        read_map(path)
    assert Grid(120) in unsure.value.candidates
    for board, _ in (
        read_map(path, columns=9),
        read_map(path, pixels_per_space=120),
        read_map(saved(tmp_path, "hall 9x7.jpg", tiled)),
    ):
        assert (board.width, board.height, board.picture.pixels_per_space) == (9, 7, 120)


def patterned(image, tile, rows):
    """Tiles that each have the same inlay."""
    with QPainter(image) as painter:
        for x in range(0, image.width(), tile):
            for y in range(0, rows * tile, tile):
                for place in ((9, 12, 9, 7), (22, 9, 7, 11), (14, 24, 15, 6)):
                    painter.fillRect(x + place[0], y + place[1], *place[2:], QColor("#50ffe0b0"))
    return image


def furnished(image):
    random = Random(1)
    with QPainter(image) as painter:
        for x in range(30, image.width() - 100, 190):
            for y in range(20, image.height() - 100, 210):
                at = x + random.randrange(50), y + random.randrange(50)
                painter.drawImage(*at, ground(110, 105, x + y))
    return image


FLOORS = {
    "patterned": lambda: ruled(patterned(ground(1080, 840), 40, 21), 40),
    "furnished": lambda: furnished(ruled(ground(1080, 840), 40)),
    "under a faint grid": lambda: ruled(
        ruled(ground(1080, 840), 40, colour="#14000000"), 120, colour="#0c000000"
    ),
}


@pytest.mark.parametrize("floor", FLOORS)
def test_tiles_from_edge_to_edge_are_a_choice(floor):
    image = compressed(FLOORS[floor]())
    grids, sure, _ = find_grid(image)
    assert not sure
    assert {40, 120} <= {round(grid.cell) for grid in grids}
    assert find_grid(image, "hall 9x7")[:2] == ((Grid(120),), True)


@pytest.mark.parametrize("cell", [40, 46.5, 64])
def test_the_ripples_of_jpeg_are_no_pattern(cell):
    assert find_grid(compressed(ruled(flat(900, 700), cell, width=1), 50)).sure


def test_lines_that_run_on_past_a_patterned_floor_are_a_printed_grid():
    image = ruled(patterned(ground(1080, 840), 40, 15), 40)
    assert find_grid(compressed(image))[:2] == ((Grid(40),), True)


def test_a_name_that_disagrees_with_the_lines_is_a_choice():
    finding = find_grid(ruled(ground(1000, 600), 50), "cave 25x15")
    assert finding[:2] == ((Grid(50), Grid(40)), False)


@pytest.mark.parametrize(
    ("name", "size", "cells"),
    [
        ("River [10x15]", (700, 1050), [70]),
        ("cave.22x33", (1024, 1536), [1024 / 22]),
        ("camp_18x13_100ppi_grid", (1800, 1300), [100]),
        ("camp_18x13_100ppi_grid", (936, 676), [52]),
        ("Keep 15 × 10", (700, 1050), [70]),
        ("inn_2x30x20", (2100, 1400), [70]),
        ("inn 140 DPI", (2800, 1400), [140]),
        ("wall 1920x1080", (1920, 1080), []),
        ("wall 1920x1080", (3840, 2160), []),
        ("scene 16x9", (1920, 1080), []),
        ("wrong 20x20", (1400, 1000), []),
        ("nothing 0x0 0ppi", (1400, 1000), []),
    ],
)
def test_names(name, size, cells):
    assert [grid.cell for grid in named_grids(name, size)] == cells


@pytest.mark.parametrize(
    ("grid", "origin", "spaces"),
    [
        (Grid(50), (0, 0), (10, 8)),
        (Grid(50, 5, 145), (-0.1, 0.1), (10, 8)),
        (Grid(50, 20, 25), (0.6, 0.5), (11, 9)),
    ],
)
def test_a_sliver_at_the_edge_is_no_row_of_spaces(grid, origin, spaces):
    assert (grid.origin, grid.spaces((500, 400))) == (origin, spaces)


def test_a_dragged_box_takes_a_near_grid_and_otherwise_stands():
    size, known = (1000, 700), Grid(46.5, 10, 10)
    assert boxed((11, 9, 148, 150), 3, size, [known], 3) == known
    assert boxed((101, 49, 249, 200), 3, size, [known], 3) == Grid(50)
    assert boxed((101, 49, 251, 80), 3, size, [known], 0) == Grid(50, 101, 49)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (b"hello", {}, "not a PNG, JPEG or WebP"),
        (black_png(20_000, 15_001, rows=0), {}, "20,000 × 15,001 pixels.*300 megapixels"),
        (black_png(100, 100, rows=3), {"columns": 2}, "damaged"),
        (encoded(ground(300, 300), "jpeg")[:-900], {"columns": 2}, "cut short"),
        (black_png(600, 60), {"pixels_per_space": 1}, "limit is 500"),
        (black_png(60, 60), {"pixels_per_space": float("nan")}, "cannot be nan"),
        (black_png(60, 60), {"pixels_per_space": 0}, "cannot be 0"),
        (black_png(60, 60), {"columns": 0}, "1 to 500 columns"),
        (black_png(60, 60), {"columns": 10**400}, "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.no_qt_log
def test_bad_pictures_name_the_cause(tmp_path, data, options, cause):
    (path := tmp_path / "bad.png").write_bytes(data)
    with pytest.raises(FileError, match=cause):
        read_map(path, **options)


@pytest.mark.no_qt_log
@pytest.mark.parametrize("kind", ["png", "jpeg", "webp"])
def test_a_mutated_picture_loads_whole_or_is_refused(tmp_path, kind):
    random, sound, refused = Random(kind), encoded(ground(48, 32), kind), 0
    for _ in range(120):
        data = bytearray(sound[: random.choice([None, None, random.randrange(1, len(sound))])])
        data[random.randrange(min(len(data), 700))] = random.randrange(256)
        (path := tmp_path / "mutant.png").write_bytes(data)
        try:
            picture = read_map(path, columns=2).board.picture
        except FileError:
            refused += 1
        else:
            assert pictures.decode(picture.blob.data).width() == picture.width
    assert refused > 20
