"""What eyes see and lights reach on a board, as cells."""

from collections.abc import Iterable, Sequence
from math import ceil, floor
from typing import NamedTuple

import numpy as np
import shapely

from atomic_desktop.board.fog.polygon import Occluders, vision_polygon
from atomic_desktop.board.geometry.barriers import barriers_in
from atomic_desktop.board.geometry.cache import ByIdentity, Memo, owned_cache
from atomic_desktop.board.geometry.index import BoardIndex, index_of
from atomic_desktop.board.model.board import Board, Prop
from atomic_desktop.board.model.cells import (
    NOTHING,
    CellPatch,
    around,
    common,
    disc,
    filled,
    joined,
)
from atomic_desktop.board.model.grid_crossings import Floats
from atomic_desktop.board.model.layer import TILE, Extent
from atomic_desktop.board.model.spaces import Point

FARTHEST = 60
"""Spaces. Neither sight nor light goes further, so a move costs the same on any map."""
_FEW_LIGHTS = 24
_ALL = -(10**6), -(10**6), 10**6, 10**6


class SightSource(NamedTuple):
    """A light, or an eye with its range of sight in the dark."""

    at: Point
    range: float


class _VisionCache:
    def __init__(self, board_index: BoardIndex) -> None:
        self.limit = 0, 0, board_index.whole.width, board_index.whole.height
        segment_sets = barriers_in(
            board_index.whole, board_index.walls, (), board_index.doors
        ).opaque
        segments = np.concatenate(
            [np.empty((0, 4)), *(segment_set.segments for segment_set in segment_sets)]
        )
        self.occluders = Occluders(
            segments, _prop_sides(board_index, ByIdentity(board_index.props))
        )
        self._views: Memo[tuple[Point, Extent], CellPatch] = Memo(128)
        self._lights: Memo[SightSource, CellPatch] = Memo(1024)

    def view(self, at: Point, window: Extent) -> CellPatch:
        """The cells within `window` that are in line of sight from a point inside it."""
        if (known := self._views.get((at, window))) is None:
            known = self._views.keep((at, window), self._cast(SightSource(at, FARTHEST), window))
        return known

    def lit_by(self, light: SightSource) -> CellPatch:
        if (known := self._lights.get(light)) is None:
            known = self._lights.keep(light, self._cast(light, _ALL))
        return known

    def _cast(self, source: SightSource, window: Extent) -> CellPatch:
        far, box = min(source.range, FARTHEST), common(_reach(source), window)
        if far <= 0 or box is None:
            return NOTHING
        outline = vision_polygon(self.occluders, source.at, box, far)
        return filled([outline], self.limit).within(disc(source.at, far))


@owned_cache(3)
def _vision_cache(board_index: BoardIndex) -> _VisionCache:
    return _VisionCache(board_index)


@owned_cache(4, shared=True)
def _prop_sides(owner: BoardIndex, props: ByIdentity[tuple[Prop, ...]]) -> Floats:
    """The sides of the props that stop sight, all running the same way round."""
    sides = []
    for prop in props.value:
        if prop.stops_sight:
            ring = prop.outline if shapely.LinearRing(prop.outline).is_ccw else prop.outline[::-1]
            sides += [(ring[index - 1], point) for index, point in enumerate(ring)]
    return np.array(sides, float).reshape(-1, 4)


def _reach(source: SightSource) -> Extent:
    x, y, far = floor(source.at[0]), floor(source.at[1]), ceil(min(source.range, FARTHEST))
    return x - far, y - far, x + far + 1, y + far + 1


def seen_from(
    board: Board, eyes: Sequence[SightSource], lights: Iterable[SightSource] | None
) -> CellPatch:
    """The cells that the eyes see. With None for `lights` it is day, and all in line shows."""
    vision = _vision_cache(index_of(board))
    if lights is None or not eyes:
        return joined(vision.view(eye.at, _ALL) for eye in eyes)
    own, others = {eye.at: 0.0 for eye in eyes}, []
    for light in lights:
        if light.at in own:
            # It lights just what that eye has in line, so it needs no polygon of its own.
            own[light.at] = max(own[light.at], light.range)
        else:
            others.append(light)
    eyes = [SightSource(eye.at, min(max(eye.range, own[eye.at]), FARTHEST)) for eye in eyes]
    near, lit = _near(
        vision, tuple(others), _in_tiles(_reach(SightSource(eye.at, FARTHEST)) for eye in eyes)
    )
    # Nothing shows beyond the light, so no eye need look further.
    window = _in_tiles(filter(None, (*map(_reach, eyes), lit)))
    views = [vision.view(eye.at, window) for eye in eyes]
    seen = [view.within(disc(*eye)) for eye, view in zip(eyes, views, strict=True)]
    return joined([*seen, _lit(vision, near, joined(views))])


def _in_tiles(extents: Iterable[Extent]) -> Extent:
    """The extents' bounds, rounded out to whole tiles, so a cached view lasts for many steps."""
    left, top, right, bottom = around(extents) or _ALL
    return left - left % TILE, top - top % TILE, right + -right % TILE, bottom + -bottom % TILE


@owned_cache(4)
def _near(
    owner: _VisionCache, lights: tuple[SightSource, ...], box: Extent
) -> tuple[tuple[SightSource, ...], Extent | None]:
    """The lights that reach into the box, and the extent of their light."""
    near = tuple(light for light in lights if common(_reach(light), box))
    return near, around(map(_reach, near))


def _lit(vision: _VisionCache, lights: tuple[SightSource, ...], in_line: CellPatch) -> CellPatch:
    lit = _all_lit(vision, lights[:_FEW_LIGHTS]).within(in_line)
    if len(lights) <= _FEW_LIGHTS:
        return lit
    # Of many, most reach nothing in line that is still dark.
    dark = in_line._replace(bits=in_line.bits.copy())
    dark.erase(lit)
    for light in lights[_FEW_LIGHTS:]:
        if (box := common(_reach(light), dark.extent)) and dark.part(box).any():
            dark.erase(vision.lit_by(light))
    return in_line._replace(bits=in_line.bits ^ dark.bits)


@owned_cache(4)
def _all_lit(vision: _VisionCache, lights: tuple[SightSource, ...]) -> CellPatch:
    return joined(map(vision.lit_by, lights))
