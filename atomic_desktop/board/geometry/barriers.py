"""Walls, props and doors as segments. Each sort is prepared apart, and only where it is needed."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, cast, get_args

import numpy as np
import shapely
from numpy.typing import NDArray

from atomic_desktop.board.geometry.cache import ByIdentity, owned_cache
from atomic_desktop.board.model import grid_crossings
from atomic_desktop.board.model.board import Prop
from atomic_desktop.board.model.grid_crossings import Box, Cuts, Floats, Mask
from atomic_desktop.board.model.walls import WallKind, WallRegion, Walls

Lines = NDArray[np.object_]
"""Shapely's line strings."""


class SegmentSet:
    """The barriers of one sort in and around a box. Solid props also fill their outlines."""

    def __init__(self, segments: Floats, box: Box, solids: Sequence[Prop] = ()) -> None:
        left, top, right, bottom = box.surroundings
        x1, y1, x2, y2 = segments.T
        self.segments: Floats = segments[
            ((x1 != x2) | (y1 != y2))
            & (np.minimum(x1, x2) <= right)
            & (np.maximum(x1, x2) >= left)
            & (np.minimum(y1, y2) <= bottom)
            & (np.maximum(y1, y2) >= top)
        ]
        self.box = box
        self.solids = solids

    def __bool__(self) -> bool:
        return bool(len(self.segments) or self.solids)

    @cached_property
    def shape(self) -> shapely.Geometry:
        lines = lines_between(self.segments.reshape(-1, 2, 2))
        shape = cast(shapely.Geometry, shapely.multilinestrings(lines))
        shapely.prepare(shape)
        return shape

    @cached_property
    def cuts(self) -> Cuts:
        found = grid_crossings.cuts(self.segments, self.box)
        for prop in self.solids:
            ring = np.array(prop.outline)
            left, top = np.maximum(ring.min(axis=0).astype(int) - self.box[:2], 0)
            right, bottom = np.maximum(ring.max(axis=0).astype(int) + 1 - self.box[:2], 0)
            part = found.centres[top:bottom, left:right]
            y, x = np.indices(part.shape) + 0.5
            part |= shapely.intersects_xy(
                shapely.polygons(ring), x + left + self.box.x, y + top + self.box.y
            )
        return found

    @cached_property
    def corners(self) -> Floats:
        return grid_crossings.corners(self.segments, self.box)


class Barriers(NamedTuple):
    """The segment sets in one box, by what they stop. All of them stop a walker."""

    opaque: list[SegmentSet]
    """Walls, tall props and closed doors."""
    windows: list[SegmentSet]
    low: list[SegmentSet]
    """Low walls and waist-high props."""


def barriers_in(box: Box, walls: Walls, props: tuple[Prop, ...], closed_doors: Floats) -> Barriers:
    wall, window, low = _walls(walls, box, tuple(walls.pieces_near(box.surroundings)))
    shut = SegmentSet(closed_doors, box)
    tall, waist_high = _props(walls, box, ByIdentity(props))
    sorts = (wall, tall, shut), (window,), (low, waist_high)
    return Barriers(*(list(filter(None, sort)) for sort in sorts))


def lines_between(points: Floats) -> Lines:
    """Shapely lines from an array that is indexed [line, end, axis]."""
    return np.asarray(shapely.linestrings(points))


def touch(segment_sets: Sequence[SegmentSet], lines: Lines, within: float = 0) -> Mask:
    """Which of the lines touch a barrier, or come this close to one."""
    touched = np.zeros(len(lines), bool)
    for segment_set in segment_sets:
        if not len(segment_set.segments):
            continue
        free = ~touched
        touched[free] = (
            shapely.dwithin(segment_set.shape, lines[free], within)
            if within
            else shapely.intersects(segment_set.shape, lines[free])
        )
    return touched


_KINDS: tuple[WallKind, ...] = get_args(WallKind)


@owned_cache(4096)
def _segments(region: WallRegion) -> list[Floats]:
    """The region's walls as rows of x1, y1, x2, y2: an array for each kind of wall."""
    return [
        np.array([wall[:4] for wall in region.walls if wall[4] == kind]).reshape(-1, 4)
        for kind in _KINDS
    ]


@owned_cache(48, shared=True)
def _walls(owner: Walls, box: Box, regions: tuple[WallRegion, ...]) -> list[SegmentSet]:
    """A segment set for each kind of wall."""
    arrays = list(map(_segments, regions))
    return [
        SegmentSet(np.concatenate([np.empty((0, 4)), *(each[kind] for each in arrays)]), box)
        for kind in range(len(_KINDS))
    ]


@owned_cache(48, shared=True)
def _props(
    owner: Walls, box: Box, props: ByIdentity[tuple[Prop, ...]]
) -> tuple[SegmentSet, SegmentSet]:
    """The segment sets of the tall props and of the waist-high props near the box."""
    left, top, right, bottom = box.surroundings
    near = [
        prop
        for prop, (x1, y1, x2, y2) in _solids(owner, props)
        if x1 <= right and x2 >= left and y1 <= bottom and y2 >= top
    ]
    tall, low = ([prop for prop in near if prop.stops_sight == sort] for sort in (True, False))
    return _segments_round(tall, box), _segments_round(low, box)


def _segments_round(props: list[Prop], box: Box) -> SegmentSet:
    sides = [(prop.outline[i - 1], point) for prop in props for i, point in enumerate(prop.outline)]
    return SegmentSet(np.array(sides, float).reshape(-1, 4), box, props)


@owned_cache(4, shared=True)
def _solids(
    owner: Walls, props: ByIdentity[tuple[Prop, ...]]
) -> list[tuple[Prop, tuple[float, ...]]]:
    """The solid props, each with its bounds."""
    return [(prop, shapely.LineString(prop.outline).bounds) for prop in props.value if prop.solid]
