"""What eyes see and lights reach on a board, as cells."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from atomic_desktop.board.barriers import barriers_in
from atomic_desktop.board.cells import NOTHING, Blot, disc, filled, joined
from atomic_desktop.board.lattice import Floats
from atomic_desktop.board.memo import Memo, Same
from atomic_desktop.board.model import Board, Prop
from atomic_desktop.board.spaces import Point
from atomic_desktop.board.terrain import Terrain, terrain_of
from atomic_desktop.board.vision import Occluders, vision_polygon

FARTHEST = 60
"""Spaces. Neither sight nor light goes further, so a move costs the same on any map."""


class Beam(NamedTuple):
    """A light, or an eye with its range of sight in the dark."""

    at: Point
    range: float


class _Optics:
    def __init__(self, terrain: Terrain) -> None:
        self.limit = 0, 0, terrain.whole.width, terrain.whole.height
        fences = barriers_in(terrain.whole, terrain.walls, (), terrain.doors).opaque
        segments = np.concatenate([np.empty((0, 4)), *(fence.segments for fence in fences)])
        self.occluders = Occluders(segments, _skins(Same(terrain.props)))
        self.eyes: Memo[Beam, Blot] = Memo(128)
        self.lights: Memo[Beam, Blot] = Memo(1024)

    def cast(self, beam: Beam, kept: Memo[Beam, Blot]) -> Blot:
        if (known := kept.get(beam)) is not None:
            return known
        (x, y), far = beam.at, min(beam.range, FARTHEST)
        if far <= 0:
            return NOTHING
        box = x - far, y - far, x + far, y + far
        outline = vision_polygon(self.occluders, beam.at, box, far)
        return kept.keep(beam, filled([outline], self.limit).within(disc(beam.at, far)))


_optics = lru_cache(3)(_Optics)


@lru_cache(4)
def _skins(props: Same[tuple[Prop, ...]]) -> Floats:
    sides = []
    for prop in props.thing:
        if prop.solid:
            ring = prop.outline if shapely.LinearRing(prop.outline).is_ccw else prop.outline[::-1]
            sides += [(ring[index - 1], point) for index, point in enumerate(ring)]
    return np.array(sides, float).reshape(-1, 4)


def seen_from(board: Board, eyes: Iterable[Beam], lights: Iterable[Beam] | None) -> Blot:
    """With None for `lights` it is day. In the dark, they see what is lit or within their range."""
    optics = _optics(terrain_of(board))
    views = [(eye, optics.cast(Beam(eye.at, FARTHEST), optics.eyes)) for eye in eyes]
    in_line = joined(view for _, view in views)
    if lights is None:
        return in_line
    own, others, (left, top, right, bottom) = {eye.at: 0.0 for eye, _ in views}, [], in_line.extent
    for light in lights:
        (x, y), far = light.at, light.range + 1
        if light.at in own:
            # It lights just what that eye has in line, so it needs no polygon of its own.
            own[light.at] = max(own[light.at], light.range)
        elif left - far < x < right + far and top - far < y < bottom + far:
            others.append(light)
    seen = [
        view.within(disc(eye.at, min(max(eye.range, own[eye.at]), FARTHEST))) for eye, view in views
    ]
    return joined([*seen, _lit(optics, tuple(others)).within(in_line)])


@lru_cache(4)
def _lit(optics: _Optics, lights: tuple[Beam, ...]) -> Blot:
    return joined(optics.cast(light, optics.lights) for light in lights)
