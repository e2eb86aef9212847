"""How far each thing on a map reaches when it is drawn."""

from typing import Generic, TypeVar

import numpy as np

from atomic_desktop.board.model.board import Door, Label, Light, Prop, Room
from atomic_desktop.board.model.spaces import Point
from atomic_desktop.board.model.walls import Bounds
from atomic_desktop.render.map.labels import label_box
from atomic_desktop.render.map.walls import door_reach

Thing = Room | Door | Prop | Label | Light
T = TypeVar("T", bound=Thing)
SPILL = 0.6
"""How far a wall's thickness and shadow reach."""


def grown(bounds: Bounds, by: float) -> Bounds:
    return bounds[0] - by, bounds[1] - by, bounds[2] + by, bounds[3] + by


def extent_of(thing: Thing) -> Bounds:
    match thing:
        case Room():
            return grown(_around(thing.outline), 1.3)
        case Prop():
            left, top, right, bottom = box = _around(thing.outline)
            return grown(box, 0.8 + 0.1 * max(right - left, bottom - top))
        case Door():
            return grown(_around((thing.a, thing.b)), door_reach(thing) + SPILL)
        case Light():
            return grown(_around((thing.at,)), thing.range + SPILL)
        case Label():
            card = label_box(thing)
            return grown((card.left(), card.top(), card.right(), card.bottom()), 0.3)


def _around(points: tuple[Point, ...]) -> Bounds:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


class Finder(Generic[T]):
    """A spatial index that finds which things of one kind reach into an area."""

    def __init__(self) -> None:
        self._things: tuple[T, ...] = ()
        self._known: dict[int, Bounds] = {}
        self._extents = np.zeros((4, 0))

    def near(self, things: tuple[T, ...], bounds: Bounds) -> list[T]:
        if not things:
            return []
        if things is not self._things:
            extents = [self._known.get(id(each)) or extent_of(each) for each in things]
            self._known = dict(zip(map(id, things), extents, strict=True))
            self._things, self._extents = things, np.array(extents).T
        left, top, right, bottom = self._extents
        found = (left < bounds[2]) & (right > bounds[0]) & (top < bounds[3]) & (bottom > bounds[1])
        return [things[index] for index in found.nonzero()[0].tolist()]
