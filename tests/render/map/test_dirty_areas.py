"""Repainting only what a change reports gives the picture that a fresh scene gives."""

from dataclasses import replace
from random import Random
from typing import get_args

import numpy as np
import pytest
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage, QPainter, QRegion

from atomic_desktop.atomic.views.types import ItemView
from atomic_desktop.board.model.board import (
    CHASM,
    Door,
    Label,
    Light,
    Material,
    Prop,
    PropKind,
    Room,
)
from atomic_desktop.board.model.walls import Wall
from atomic_desktop.render.camera import Camera
from atomic_desktop.render.renderer import Renderer
from tests.render.samples import block, circle, everything, halves, pixels

SCREEN = QRect(0, 0, 480, 360)


class Screen:
    def __init__(self, camera, view, selection):
        self.renderer = Renderer()
        self.renderer.camera = camera
        self.renderer.change_look(building=True)
        self.image = QImage(SCREEN.size() * camera.ratio, QImage.Format.Format_RGB32)
        self.image.setDevicePixelRatio(camera.ratio)
        self.renderer.show_board(view.board)
        self.renderer.show_figures(view, selection)
        self.picture = self.renderer.mipmaps()
        if self.picture:
            self.picture.load()
        list(self.renderer.refine(SCREEN))
        self.paint(QRegion(SCREEN))

    def show(self, view, selection):
        changed = self.renderer.show_board(view.board) + self.renderer.show_figures(view, selection)
        self.paint(changed & QRegion(SCREEN))

    def paint(self, region):
        with QPainter(self.image) as painter:
            painter.setClipRegion(region)
            self.renderer.paint_map(painter, region)
            self.renderer.paint_figures(painter, region)


def edits(view, dice):
    """One of every kind, each on top of the last."""
    board = view.board

    def place():
        return dice.randrange(2, 15), dice.randrange(1, 11)

    for name, values in (
        ("heights", (1, 3, -2, CHASM, 0)),
        ("ground", (1, 2)),
        ("materials", (Material.SAND, Material.PLANKS)),
    ):
        for value in values:
            layer = getattr(board, name).painted(block(*place(), 2, dice.randint(1, 3), value))
            yield replace(view, board=(board := board.but(**{name: layer})))
    for kind in ("wall", "window", "low"):
        walls = board.walls.changed([Wall(*place(), *place(), kind)], [next(iter(board.walls))])
        yield replace(view, board=(board := board.but(walls=walls)))
    x, y = place()
    for name, thing in (
        ("rooms", Room(outline=circle(x, y, 2), material=Material.CAVE)),
        ("doors", Door(a=(x, y), b=(x + 2, y + 1), open=True)),
        ("labels", Label(at=place(), text="A long way down from here")),
        ("lights", Light(at=place(), range=2)),
        ("props", Prop(outline=circle(*place(), 1), kind=dice.choice(get_args(PropKind)))),
    ):
        board = board.but(**{name: (*getattr(board, name), thing)})
        yield replace(view, board=board)
    grass = Room(outline=circle(x + 1, y, 2), material=Material.GRASS)
    *others, cave = board.rooms
    for rooms in ((cave, grass), (grass, cave), (grass.but(outline=grass.outline[2:]), cave)):
        yield replace(view, board=(board := board.but(rooms=(*others, *rooms))))
    first, second, *rest = view.tokens
    moved = replace(second, body=second.body.at(place()))
    yield replace(
        view, board=board, tokens=(first, moved, *rest[1:]), items=(ItemView(2, "Key", (4, 4)),)
    )
    yield replace(view, markers=(replace(view.markers[0], label="W" * 60, space=place()),))
    yield view


@pytest.mark.parametrize(
    ("camera", "picture"),
    [
        (Camera(27, 5, 9), False),
        (Camera(41, -13, 7, 1.5), False),
        (Camera(7.375, 40, 40), False),
        (Camera(52, 0, 0, 2), True),
    ],
)
def test_a_repaint_equals_a_fresh_picture(qapp, camera, picture):
    view, dice = everything(), Random(camera.pixels)
    if picture:
        view = replace(view, board=view.board.but(picture=halves()))
    elif camera.ratio > 1:
        view = replace(view, board=view.board.but(backdrop=Material.NONE))
    screen = Screen(camera, view, frozenset())
    for number, edited in enumerate(edits(view, dice)):
        selection = frozenset({dice.randint(1, 6)})
        screen.show(edited, selection)
        if number % 4 == 0 or edited.board is view.board:
            fresh = Screen(camera, edited, selection)
            wrong = np.abs(pixels(screen.image) - pixels(fresh.image)).max(axis=2)
            assert not wrong.any(), (number, wrong.max(), np.argwhere(wrong)[:4], (wrong > 0).sum())
