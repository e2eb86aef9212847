"""Adds and removes walls and doors, so that those which meet share an end exactly.

A wall that merely ends on a slanting one misses it by a rounding error, and sight gets through.
So every edit comes through `rewall`, which splits the other wall at that very point.
"""

from collections.abc import Iterable, Sequence, Set
from math import dist

import numpy as np
import shapely

from atomic_desktop.board.editing import EditError
from atomic_desktop.board.editing.segments import (
    GRAIN,
    HAIR,
    NEAR,
    Segment,
    SegmentKind,
    along,
    dots,
    ends,
    far_end,
    joints,
    nearest_on,
    rounded,
    segment,
    split,
    touching,
    with_ends,
)
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import MOST_WALLS, Wall


def draw_walls(board: Board, points: Iterable[Point], kind: SegmentKind = "wall") -> Board:
    """Adds walls from point to point, in place of whatever stands along the same line."""
    return rewall(board, along(map(rounded, points), kind), over=True)


def rewall(
    board: Board, add: Sequence[Segment] = (), remove: Sequence[Segment] = (), *, over: bool = False
) -> Board:
    """Adds and removes segments, and mends the joints. With `over`, a new one replaces an old.

    Otherwise a door or a window wins over a plain wall, and then the old over the new.
    """
    gone = set(remove)
    near = touching(board, [*add, *remove], gone)
    known = gone.union(near)
    beyond = touching(board, near, known)
    new = _welded(add, ends(near))
    points = ends([*near, *beyond, *new])
    old, new = split(near, points), split(new, points)
    ranked = [*new, *old] if over else sorted([*old, *new], key=lambda each: each.kind == "wall")
    standing = {frozenset((each.a, each.b)): each for each in reversed(ranked) if each.a != each.b}
    loose = set(ends([*new, *remove])).difference(ends(beyond))
    result = _joined(list(standing.values()), loose)
    result += _bridges(result, loose)
    gone = known.difference(result)
    return exchanged(board, [each for each in result if each not in known], gone)


def _welded(segments: Sequence[Segment], fixed: list[Point]) -> list[Segment]:
    """The segments, with each end moved onto a fixed point or earlier end that is very near."""
    own = ends(segments)
    points = [*fixed, *own]
    spots = dots(points)
    end, other = shapely.STRtree(spots).query(spots[len(fixed) :], "dwithin", NEAR)
    first = np.full(len(own), len(points))
    np.minimum.at(first, end, other)
    onto = {point: point for point in fixed}
    for point, index in zip(own, first.tolist(), strict=True):
        onto.setdefault(point, onto.get(points[index], points[index]))
    if all(onto[point] == point for point in own):
        return [each for each in segments if each.a != each.b]
    return [
        with_ends(each, onto[each.a], onto[each.b])
        for each in segments
        if onto[each.a] != onto[each.b]
    ]


def _joined(segments: list[Segment], loose: set[Point]) -> list[Segment]:
    """The segments, merged where two like walls run straight through a loose point."""
    at, result = joints(segments), dict.fromkeys(segments)
    for point in sorted(loose):
        match at[point]:
            case [Wall() as one, Wall() as two] if one.kind == two.kind:
                a, b = far_end(one, point), far_end(two, point)
                straight = dist(point, nearest_on(a, b, point)) <= 2 * GRAIN
                if straight and (whole := segment(a, b, one.kind)) not in result:
                    for end, part in ((a, one), (b, two)):
                        at[end][at[end].index(part)] = whole
                        del result[part]
                    result[whole] = None
    return list(result)


def _bridges(segments: list[Segment], loose: set[Point]) -> list[Segment]:
    """Walls across the hairline gaps that are left where two outlines all but coincide."""
    at = joints(segments)
    tips, points = [point for point in sorted(loose) if len(at.get(point, ())) == 1], list(at)
    if not tips:
        return []
    close = shapely.STRtree(dots(points)).query(dots(tips), "dwithin", 3 * HAIR)
    pairs = ((tips[tip], points[other]) for tip, other in close.T.tolist())
    return list({segment(a, b) for a, b in pairs if b not in (a, far_end(at[a][0], a))})


def exchanged(board: Board, add: Sequence[Segment], remove: Set[Segment] = frozenset()) -> Board:
    """Adds and removes segments without splitting or joining, so they must touch no others."""
    walls, doors = board.walls, board.doors
    new_walls = [each for each in add if isinstance(each, Wall)]
    old_walls = [each for each in remove if isinstance(each, Wall)]
    if new_walls or old_walls:
        walls = walls.changed(new_walls, old_walls)
        if len(new_walls) > len(old_walls) and len(walls) > MOST_WALLS:
            raise EditError(f"A map holds at most {MOST_WALLS:,} walls")
    new_doors = [each for each in add if isinstance(each, Door)]
    if new_doors or len(old_walls) < len(remove):
        doors = (*(door for door in doors if door not in remove), *new_doors)
    if walls is board.walls and doors is board.doors:
        return board
    return board.but(walls=walls, doors=doors)
