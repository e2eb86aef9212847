"""Makes an exporter's lines into walls and doors that sit on the grid and leak no sight."""

from collections.abc import Iterable
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from atomic_desktop.board.model.board import Door
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import MOST_WALLS, Wall, Walls
from atomic_desktop.files.errors import FileError

GAP = 0.1001
"""Ends this near to each other were meant to meet."""
NEAR_GRID = 0.0601
"""A wall that stays this near a grid line was meant to be on it."""

Segments = NDArray[np.float64]
"""Indexed [segment, end, x or y]."""
_NARROWEST_DOOR = 0.9
"""Dungeondraft’s windows are about 0.78 wide, and its doors 1."""


class Portal(NamedTuple):
    a: Point
    b: Point
    closed: bool


def barriers(
    lines: list[list[Point]],
    outlines: list[list[Point]],
    portals: list[Portal],
    size: tuple[int, int],
) -> tuple[Walls, tuple[Door, ...]]:
    """The walls and doors of a map.

    A portal that is not closed is a window to some exporters and an open door to others, so its
    width decides.
    """
    portals = _deduplicated(portals)
    paths = [*lines, *map(_closed, outlines)]
    pairs = sorted({(min(a, b), max(a, b)) for path in paths for a, b in pairwise(path) if a != b})
    count = len(pairs)
    segments = np.array(pairs + [(p.a, p.b) for p in portals]).reshape(-1, 2, 2).round(6)
    straight = _on_grid(segments)
    # A gap may be wider after straightening than the exporter left it, or narrower.
    bridges = [_bridges(straight, count, judged) for judged in (segments, straight)]
    walls = [
        Wall(*a, *b) for _, a, b in _clipped(np.concatenate([straight[:count], *bridges]), size)
    ]
    doors = []
    for index, a, b in _clipped(straight[count:], size):
        portal = portals[index]
        if portal.closed or dist(portal.a, portal.b) >= _NARROWEST_DOOR:
            doors.append(Door(a=a, b=b, open=not portal.closed))
        else:
            walls.append(Wall(*a, *b, "window"))
    result = Walls(wall if wall.a < wall.b else Wall(*wall.b, *wall.a, wall.kind) for wall in walls)
    if len(result) > MOST_WALLS:
        raise FileError(f"It has {len(result):,} wall segments, and the limit is {MOST_WALLS:,}")
    return result, tuple(doors)


def _closed(outline: list[Point]) -> list[Point]:
    if len(outline) > 2 and dist(outline[0], outline[-1]) <= GAP:
        return [*outline, outline[0]]
    return outline


def _deduplicated(portals: list[Portal]) -> list[Portal]:
    """The portals without duplicates. Of a door and a window in one opening, the door stays."""
    kept: dict[Point, list[Portal]] = {}
    for portal in sorted(portals, key=lambda portal: not portal.closed):
        a, b, _ = portal
        x, y = (a[0] + b[0]) // 0.5, (a[1] + b[1]) // 0.5
        near = (o for i in (-1, 0, 1) for j in (-1, 0, 1) for o in kept.get((x + i, y + j), ()))
        if a != b and not any(
            min(max(dist(a, o.a), dist(b, o.b)), max(dist(a, o.b), dist(b, o.a))) <= GAP
            for o in near
        ):
            kept.setdefault((x, y), []).append(portal)
    return [portal for group in kept.values() for portal in group]


def _on_grid(segments: Segments) -> Segments:
    """The segments snapped to the grid. Whole corners move, so that walls which met still meet."""
    corners, ends = np.unique(segments.reshape(-1, 2), axis=0, return_inverse=True)
    ends = ends.reshape(-1, 2)
    for axis in (0, 1):
        values = segments[..., axis]
        line = values[:, :1].round()
        run = abs(segments[:, 0] - segments[:, 1])
        along = (abs(values - line) <= NEAR_GRID).all(axis=1) & (run[:, 1 - axis] > run[:, axis])
        corners[ends[along], axis] = line[along]
    straight: Segments = corners[ends] + 0.0
    return straight


def _bridges(segments: Segments, walls: int, judged: Segments) -> Segments:
    """Short walls from each loose end to whatever was within a GAP of it in `judged`.

    The first `walls` segments are walls, and the rest are portals.
    """
    ends = segments.reshape(-1, 2)
    _, corner, meeting = np.unique(ends, axis=0, return_inverse=True, return_counts=True)
    corner = corner.reshape(-1)
    loose = np.flatnonzero((meeting[corner] == 1) | (np.arange(len(ends)) >= 2 * walls))
    tree = shapely.STRtree(np.asarray(shapely.linestrings(judged)))
    bridges, budget = [], 20 * MOST_WALLS
    for batch in np.array_split(loose, len(loose) // 100 + 1):
        points = shapely.points(judged.reshape(-1, 2)[batch])
        which, others = tree.query(points, "dwithin", GAP)
        if (budget := budget - len(others)) < 0:
            raise FileError("It has too many walls on top of each other")
        # An end's own wall, and the next along a finely drawn curve, do not count as gaps.
        apart = (corner.reshape(-1, 2)[others] != corner[batch[which] ^ 1, None]).all(axis=1)
        for each in np.unique(which[apart]):
            bridges += _spans(ends[batch[each]], segments[others[apart & (which == each)]])
    return np.array(bridges).reshape(-1, 2, 2)


def _spans(end: NDArray[np.float64], others: Segments) -> list[tuple[Point, Point]]:
    """Segments from `end` to each of `others`: to a corner if one is near, or else at 90°."""
    start, run = others[:, 0], others[:, 1] - others[:, 0]
    share = ((end - start) * run).sum(axis=1) / np.maximum((run * run).sum(axis=1), 1e-18)
    feet = start + share.clip(0, 1)[:, None] * run
    gaps = np.linalg.norm(feet - end, axis=1)
    spans = []
    for each in np.argsort(gaps)[:4]:
        if gaps[each] == 0:
            continue
        corner = min(others[each].tolist(), key=lambda corner: dist(corner, end))
        if dist(corner, end) > 2 * GAP:
            # A hair beyond a slanting wall, since no float lies exactly on it.
            beyond = 1e-4 / gaps[each] if run[each].all() else 0
            corner = (feet[each] + (feet[each] - end) * beyond).tolist()
        spans.append(((end[0], end[1]), (corner[0], corner[1])))
    return spans


def _clipped(segments: Segments, size: tuple[int, int]) -> Iterable[tuple[int, Point, Point]]:
    """The segments clipped to the map, border included, as (index, start, end)."""
    start, run = segments[:, 0], segments[:, 1] - segments[:, 0]
    level = run == 0
    low, high = ((edge - start) / np.where(level, 1, run) for edge in (0, np.array(size)))
    enter = np.where(level, 0, np.minimum(low, high)).max(axis=1, initial=0)
    leave = np.where(level, 1, np.maximum(low, high)).min(axis=1, initial=1)
    beside = (level & ((start < 0) | (start > size))).any(axis=1)
    cut = start[:, None] + np.stack([enter, leave], axis=1)[..., None] * run[:, None]
    for index, (a, b) in enumerate((cut.round(6).clip(0, size) + 0.0).tolist()):
        if enter[index] < leave[index] and not beside[index] and a != b:
            yield index, (a[0], a[1]), (b[0], b[1])
