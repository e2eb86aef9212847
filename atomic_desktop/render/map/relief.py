"""Height: lighter as it rises, with steps, ledges and chasms at its edges."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from math import ceil, floor

import numpy as np
import shapely
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QLinearGradient, QPainterPath, QRadialGradient

from atomic_desktop.board.geometry.ledges import Ledge, ledges
from atomic_desktop.board.model.board import CHASM
from atomic_desktop.board.model.layer import TILE
from atomic_desktop.board.model.spaces import Point, Space
from atomic_desktop.core.text import signed
from atomic_desktop.render.map.extents import grown
from atomic_desktop.render.map.labels import draw_words, words
from atomic_desktop.render.paint.map_area import MapArea
from atomic_desktop.render.paint.screen_marks import faded
from atomic_desktop.render.paint.shapes import polygons, segments, spaces_in, wobble

_LIP = "#f3e6c4"
_ABYSS = "#06070b"
_MARKS_APART = 6
_REACH = 1.1
"""How far from an edge its shadow falls."""
Edge = tuple[int, int, Space]
"""One Space's length of a ledge: its top or left end, and the way down."""


def draw_heights(area: MapArea) -> None:
    heights = area.window(area.board.heights)
    if heights is None:
        return
    traced = area.board.picture is not None
    for level in sorted(set(heights.ravel().tolist()) - {0}):
        area.fill(heights == level, _tint(level, traced))
    drops: defaultdict[int | None, list[Edge]] = defaultdict(list)
    for ledge in _ledges_near(area):
        drops[ledge.drop and min(ledge.drop, 2)] += _edges(ledge, area)
    steps, cliffs, chasm_edges = (sorted(drops[drop]) for drop in (1, 2, None))
    if area.detailed:
        steps, cliffs = _unwalled(area, steps), _unwalled(area, cliffs)
    if traced:
        _trace(area, steps, cliffs + chasm_edges)
    else:
        _draw_edges(area, steps, cliffs, chasm_edges)
    if area.pixels >= 16:
        _draw_marks(area, heights)


@cache
def _tint(level: int, traced: bool) -> QColor:
    if level == CHASM:
        return faded(_ABYSS, 70 if traced else 255)
    strength = (1 - 0.8 ** abs(level)) * (0.3 if traced else 1)
    return (
        faded("#fff0cf", round(125 * strength))
        if level > 0
        else faded("#080c1c", round(200 * strength))
    )


def _ledges_near(area: MapArea) -> Iterator[Ledge]:
    left, top, right, bottom = grown(area.bounds, _REACH)
    for row in range(max(floor(top / TILE), 0), floor(bottom / TILE) + 1):
        for column in range(max(floor(left / TILE), 0), floor(right / TILE) + 1):
            yield from ledges(area.board, (column, row), area.owner)


def _edges(ledge: Ledge, area: MapArea) -> list[Edge]:
    left, top, right, bottom = grown(area.bounds, _REACH)
    (x1, y1), (x2, y2) = sorted((ledge.a, ledge.b))
    xs = range(floor(max(x1, left)), ceil(min(max(x2, x1 + 1), right)))
    ys = range(floor(max(y1, top)), ceil(min(max(y2, y1 + 1), bottom)))
    return [(x, y, ledge.down) for x in xs for y in ys]


def _unwalled(area: MapArea, edges: list[Edge]) -> list[Edge]:
    """The ledges without their walled parts, since nobody falls through a wall."""
    near = area.board.walls.near(grown(area.bounds, 3)) if edges else []
    if not (walls := [(wall.a, wall.b) for wall in near if wall.kind == "wall"]):
        return edges
    across = shapely.linestrings([(_point(e, 0.5, -0.5), _point(e, 0.5, 0.5)) for e in edges])
    walled = set(
        shapely.STRtree(across).query(shapely.linestrings(walls), "intersects")[1].tolist()
    )
    return [edge for at, edge in enumerate(edges) if at not in walled]


def _point(edge: Edge, along: float, out: float) -> Point:
    x, y, (dx, dy) = edge
    return x + along * abs(dy) + out * dx, y + along * abs(dx) + out * dy


def _lines(edges: list[Edge], out: float = 0) -> QPainterPath:
    return segments((*_point(edge, 0, out), *_point(edge, 1, out)) for edge in edges)


def _hachures(edges: list[Edge]) -> QPainterPath:
    """Wedges that point downhill."""
    return polygons(
        (_point(edge, at - 0.04, 0), _point(edge, at + 0.04, 0), _point(edge, at, length))
        for edge in edges
        for at, length in ((0.125, 0.3), (0.375, 0.17), (0.625, 0.3), (0.875, 0.17))
    )


def _trace(area: MapArea, steps: list[Edge], cliffs: list[Edge]) -> None:
    area.line(_lines(steps), faded(_LIP, 170), area.width(0.025))
    ticks = ((*_point(e, at, 0), *_point(e, at, 0.16)) for e in cliffs for at in (0.25, 0.75))
    area.trace(_lines(cliffs), _LIP)
    if area.detailed:
        area.trace(segments(ticks), _LIP)


def _draw_edges(
    area: MapArea, steps: list[Edge], cliffs: list[Edge], chasm_edges: list[Edge]
) -> None:
    if area.detailed:
        _fade(area, chasm_edges, QColor("#2b2830"), 0.95)
        for depth, shade in ((0.52, "#252228"), (0.32, "#3d3736"), (0.15, "#5d534a")):
            rock = polygons(_rock_face(edge, depth) for edge in chasm_edges)
            area.line(rock, shade, 0.03)
            rock.setFillRule(Qt.FillRule.WindingFill)
            area.painter.fillPath(rock, QColor(shade))
        _fade(area, cliffs, faded("#05060c", 175), 0.62)
        _fade(area, steps, faded("#05060c", 70), 0.5)
        for out in (0, 0.17, 0.34):
            area.line(_lines(steps, out + 0.035), faded("black", 85), 0.045, flat=True)
            area.line(_lines(steps, out), faded(_LIP, 105), area.width(0.03, 1), flat=True)
        area.painter.fillPath(_hachures(cliffs), faded(_LIP, 190))
        area.line(_lines(cliffs + chasm_edges), faded("black", 130), area.width(0.1))
    else:
        area.line(_lines(steps), faded(_LIP, 80), area.width(0), flat=True)
    area.line(_lines(cliffs), _LIP, area.width(0.05))
    area.line(_lines(chasm_edges), "#cdbf9f", area.width(0.045))


def _rock_face(edge: Edge, depth: float) -> list[Point]:
    ragged = [
        _point(edge, at, depth * (1 + 0.4 * wobble(*_point(edge, at, depth))))
        for at in (1, 0.75, 0.5, 0.25, 0)
    ]
    ring = [_point(edge, 0, 0), _point(edge, 1, 0), *ragged]
    # All wind one way, so that they join where they overlap.
    return ring if edge[2] in ((0, 1), (-1, 0)) else ring[::-1]


def _fade(area: MapArea, edges: list[Edge], colour: QColor, depth: float) -> None:
    """Shades downhill from the edges, and round their outer corners."""

    def fill(gradient: QGradient, start: QPointF, end: Point) -> None:
        for at, share in ((0, 1), (0.45, 0.4), (1, 0)):
            gradient.setColorAt(at, faded(colour, round(colour.alpha() * share)))
        area.fill_boxes([QRectF(start, QPointF(*end)).normalized()], QBrush(gradient))

    known = set(edges)
    for edge in edges:
        x, y, (_, dy) = edge
        start = QPointF(x, y)
        fill(
            QLinearGradient(start, QPointF(*_point(edge, 0, depth))), start, _point(edge, 1, depth)
        )
        for side, along in ((-1, 0), (1, 1)) if dy else ():
            if (x + along, y - (dy > 0), (side, 0)) in known:
                corner = QPointF(x + along, y)
                fill(
                    QRadialGradient(corner, depth),
                    corner,
                    (x + along + side * depth, y + dy * depth),
                )


@lru_cache(256)
def _height_mark(text: str) -> QPainterPath:
    return words(text, 0.38)


def _draw_marks(area: MapArea, heights: NDArray[np.int8]) -> None:
    """Writes the height at the top left of each level, and here and there across a wide one."""
    left, top = area.corner[0] + 1, area.corner[1] + 1
    here = heights[1:-1, 1:-1]
    ys, xs = np.ogrid[top : top + here.shape[0], left : left + here.shape[1]]
    above = (heights[:-2, 1:-1] != here) & (heights[:-2, 2:] != here) & (heights[:-2, :-2] != here)
    beside = heights[1:-1, :-2] != here
    first = (above | (ys == 0)) & (beside | (xs == 0))
    amid = (xs % _MARKS_APART == 3) & (ys % _MARKS_APART == 3)
    amid &= (heights[:-2, :-2] == here) & (heights[2:, 2:] == here)
    marked = (first | amid) & (here != 0) & (here != CHASM) & (xs >= 0) & (ys >= 0)
    for x, y in spaces_in(marked, (left, top)):
        text = signed(int(here[y - top, x - left]))
        draw_words(area, _height_mark(text), (x + 0.5, y + 0.5), _LIP)
