from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, QRectF
from PySide6.QtGui import QImage, QPainter, QRegion

from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.model.board import (
    Board,
    Door,
    Label,
    Material,
    Patch,
    Prop,
    PropKind,
    Room,
)
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.render.cache import tiles
from atomic_desktop.render.camera import Camera
from atomic_desktop.render.map.floors import swatch
from atomic_desktop.render.renderer import Renderer
from atomic_desktop.render.tokens.decorations import draw_figure, figure_extent, name_rooms
from atomic_desktop.render.tokens.disc import draw_token
from tests.render.samples import block, box, circle, everything, halves, pixels, token

pytestmark = pytest.mark.usefixtures("qapp")
ROOM = Board(width=6, height=6, backdrop=Material.FLAGSTONE)


def drawn(board, scale=32, **look):
    renderer = Renderer()
    renderer.camera = Camera(scale)
    renderer.show_board(board)
    renderer.change_look(**look)
    if mipmaps := renderer.mipmaps():
        mipmaps.load()
    image = QImage(board.width * scale, board.height * scale, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        renderer.paint_map(painter, QRegion(image.rect()))
    return pixels(image)


def disc(view):
    image = QImage(64, 64, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        draw_token(painter, view, QRectF(image.rect()))
    return pixels(image)


def all_differ(pictures):
    return not any(np.array_equal(a, b) for a, b in combinations(pictures, 2))


def test_every_floor_and_prop_has_its_own_look():
    assert all_differ([pixels(swatch(material)) for material in Material])
    props = [Prop(kind=kind, outline=circle(3, 3, 1)) for kind in get_args(PropKind)]
    assert all_differ([drawn(ROOM), *(drawn(ROOM.but(props=(prop,))) for prop in props)])


def test_every_wall_and_door_has_its_own_look():
    walls = [ROOM.but(walls=Walls([Wall(2, 3, 3, 3, kind)])) for kind in ("wall", "window", "low")]
    doors = [
        ROOM.but(doors=(Door(a=(2, 3), b=(3, 3), kind=kind, open=is_open),))
        for kind in ("plain", "locked", "secret")
        for is_open in (False, True)
    ]
    assert all_differ([drawn(board) for board in walls + doors])


def test_a_room_keeps_to_its_outline():
    room = Room(outline=box(1, 1, 4, 4), holes=(box(2, 2, 1, 1),), material=Material.SNOW)
    image = drawn(Board(width=6, height=6, rooms=(room,)))
    assert image[48, 48, 0] > 150
    assert image[16, 16, 0] == image[80, 80, 0] < 60


def test_water_and_height_stop_at_a_round_rooms_wall():
    ring = circle(3, 3, 2.2)
    walls = Walls(Wall(*a, *b) for a, b in zip(ring, ring[1:] + ring[:1], strict=True))
    dry = Board(width=6, height=6, rooms=(Room(outline=ring),), walls=walls)
    layer = Layer().painted(block(1, 1, 4, 4, 2))
    plain, filled = drawn(dry), drawn(dry.but(ground=layer, heights=layer))
    ys, xs = np.nonzero((plain != filled).any(axis=2))
    assert 2 < np.hypot(xs / 32 - 3, ys / 32 - 3).max() < 2.35


def test_higher_is_lighter_and_a_chasm_is_darkest():
    def light(height):
        return drawn(ROOM.but(heights=Layer().painted(block(0, 0, 6, 6, height)))).mean()

    levels = [light(height) for height in (-128, -2, 0, 1, 2, 5)]
    assert levels == sorted(set(levels))


def test_players_see_a_secret_door_as_wall_and_no_lock():
    door = Door(a=(1, 1), b=(2, 1))
    secrets = ROOM.but(
        doors=(Door(a=(2, 3), b=(3, 3), kind="secret"), door.but(kind="locked")),
    )
    plain = ROOM.but(walls=Walls([Wall(2, 3, 3, 3)]), doors=(door,))
    assert np.array_equal(drawn(secrets, gm=False), drawn(plain, gm=False))


def test_over_a_picture_players_see_doors_and_nothing_traced():
    bare = Board(width=6, height=6, picture=halves())
    traced = bare.but(
        walls=Walls([Wall(1, 1, 5, 1)]),
        heights=Layer().painted({(2, 2): -128, (4, 4): 2}),
        ground=Layer().painted({(1, 4): 2}),
        props=(Prop(outline=circle(4, 2, 0.4)),),
    )
    assert np.array_equal(drawn(traced, gm=False), drawn(bare))
    doors = [bare.but(doors=(Door(a=(1, 1), b=(2, 1), open=each),)) for each in (False, True)]
    assert all_differ([drawn(board, gm=False) for board in (bare, *doors)])
    assert all_differ([drawn(bare), drawn(traced)])


def test_a_patch_shows_another_part_of_the_picture():
    picture = halves().but(patches=(Patch(at=(1, 1), size=(1, 1), source=(4, 1)),))
    image = drawn(Board(width=6, height=6, picture=picture), gm=False)
    assert image[48, 48].tolist() == [0, 0, 255, 255]
    assert image[48, 80].tolist() == [255, 0, 0, 255]


@pytest.mark.parametrize("scale", [2, 32])
def test_things_of_no_size_are_drawn_without_harm(scale):
    board = ROOM.but(
        walls=Walls([Wall(1, 1, 1, 1, "low"), Wall(-9999, 2, 9999, 2, "window")]),
        doors=(Door(a=(2, 2), b=(2, 2), open=True),),
        props=(Prop(outline=((1, 1), (2, 1), (3, 1))),),
        labels=(Label(at=(1, 1), text=""),),
        materials=Layer().painted({(0, 0): -5}),
    )
    assert all_differ([drawn(ROOM, scale), drawn(board, scale)])


def test_sides_differ_in_shape_and_states_in_look():
    sides = [disc(token(1, 0, 0, side=side))[..., 3] > 127 for side in ("Party", "Foes", "Elves")]
    assert all_differ(sides)
    states = ("", "unconscious", "dying", "dead", "surrendered", "fled", "fallen", "bystander")
    assert all_differ([disc(token(1, 0, 0, state=state)) for state in states])
    assert all_differ([disc(token(1, 0, 0, health=each)) for each in (0, 0.001, 0.5, 0.999, 1)])


def test_art_fills_the_disc_and_bad_art_leaves_the_icon():
    assert disc(token(1, 0, 0, art=halves().blob))[32, 22].tolist() == [255, 0, 0, 255]
    assert np.array_equal(disc(token(1, 0, 0, art=Blob.of(b"junk"))), disc(token(1, 0, 0)))


@pytest.mark.parametrize("scale", [6, 20, 33, 120])
def test_a_figure_stays_in_its_extent(scale):
    badges = (replace(everything().tokens[2].badges[0], left=500),) * 2
    busy = token(1, 0, 0, "W" * 60, altitude=500, hidden=True, acting=True, badges=badges)
    image = QImage(700, 500, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        painter.translate(200, 200)
        draw_figure(painter, busy, scale, selected=True)
    ys, xs = np.nonzero(pixels(image)[..., 3] > 8)
    inked = QRect(QPoint(xs.min(), ys.min()), QPoint(xs.max(), ys.max())).translated(-200, -200)
    assert figure_extent(1, scale).toAlignedRect().contains(inked)


def test_a_name_has_the_room_that_its_nearest_neighbour_leaves():
    row = [token(1, 0, 1), token(2, 1, 0, size=2), token(3, 5, 1), token(4, 9, 1), token(5, 1, 2)]
    assert name_rooms(row) == {1: (0, True, 0), 2: (0, True, 0), 3: (2, False, 0)}


def test_tiles_keep_to_their_budget_and_keep_the_overview(monkeypatch):
    monkeypatch.setattr(tiles, "MOST_TILES", 10)
    kept = tiles.Tiles(lambda *_: None, (0, 0, 200, 200))
    kept.overview = 1
    kept.make(1, (0, 0))
    for scale in range(20, 26):
        for x in range(15):
            kept.make(scale, (x, 0))
            assert len(kept) <= 10
    assert not list(kept.wanted(1, kept.extent(1)))


def test_one_token_among_many_changes_only_its_own_area():
    renderer, crowd = Renderer(), tuple(token(n, n % 15 * 2, n // 15 * 2) for n in range(200))
    renderer.show_figures(View(ROOM, crowd), frozenset())
    assert renderer.show_figures(View(ROOM, crowd), frozenset()).isEmpty()
    hurt = (*crowd[:-1], replace(crowd[-1], health=0.5))
    area = renderer.show_figures(View(ROOM, hurt), frozenset()).boundingRect()
    assert QRect(6 * 32, 25 * 32, 160, 96).contains(area)
    assert area.contains(QRect(8 * 32, 26 * 32, 32, 32))


def test_a_flier_and_whoever_is_under_it_draw_aside():
    room = name_rooms([token(1, 2, 2, altitude=3), token(2, 2, 2), token(3, 9, 9, altitude=3)])
    assert {key: name_room.tier for key, name_room in room.items()} == {1: 1, 2: -1}
