"""Wall segments, held by region so that an edit copies only what it touches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Literal, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

from atomic_desktop.board.model.layer import TILE, Region
from atomic_desktop.board.model.spaces import Coordinate, Point
from atomic_desktop.core.pydantic_adapter import stored_as

MOST_WALLS = 100_000
WallKind = Literal["wall", "window", "low"]
Bounds = tuple[float, float, float, float]
"""Left, top, right, bottom."""


class Wall(NamedTuple):
    x1: Coordinate
    y1: Coordinate
    x2: Coordinate
    y2: Coordinate
    kind: WallKind = "wall"

    @property
    def a(self) -> Point:
        return self.x1, self.y1

    @property
    def b(self) -> Point:
        return self.x2, self.y2


class WallRegion:
    """The walls whose middles lie in one region. Caches key on its identity."""

    __slots__ = ("__weakref__", "bounds", "walls")

    def __init__(self, walls: Iterable[Wall]) -> None:
        self.walls = tuple(sorted(set(walls)))
        x1, y1, x2, y2, _ = zip(*self.walls, strict=True)
        self.bounds: Bounds = min(x1 + x2), min(y1 + y2), max(x1 + x2), max(y1 + y2)


class Walls:
    """A set of walls."""

    __slots__ = ("__weakref__", "pieces")

    def __init__(self, walls: Iterable[Wall] = ()) -> None:
        self.pieces: Mapping[Region, WallRegion] = {
            region: WallRegion(found) for region, found in _by_region(walls).items()
        }

    def changed(self, add: Iterable[Wall] = (), remove: Iterable[Wall] = ()) -> "Walls":
        added, removed = _by_region(add), _by_region(remove)
        pieces = dict(self.pieces)
        for region in added.keys() | removed.keys():
            old = pieces.pop(region).walls if region in pieces else ()
            if walls := set(old).difference(removed[region]).union(added[region]):
                pieces[region] = WallRegion(walls)
        result = Walls()
        result.pieces = pieces
        return result

    def pieces_near(self, bounds: Bounds) -> list[WallRegion]:
        left, top, right, bottom = bounds
        return [
            piece
            for piece in self.pieces.values()
            if (box := piece.bounds)[0] <= right
            and box[2] >= left
            and box[1] <= bottom
            and box[3] >= top
        ]

    def near(self, bounds: Bounds) -> list[Wall]:
        """The walls whose bounding boxes touch the bounds."""
        left, top, right, bottom = bounds
        return [
            wall
            for piece in self.pieces_near(bounds)
            for wall in piece.walls
            if (wall.x1 <= right or wall.x2 <= right)
            and (wall.x1 >= left or wall.x2 >= left)
            and (wall.y1 <= bottom or wall.y2 <= bottom)
            and (wall.y1 >= top or wall.y2 >= top)
        ]

    def __iter__(self) -> Iterator[Wall]:
        return chain.from_iterable(self.pieces[region].walls for region in sorted(self.pieces))

    def __len__(self) -> int:
        return sum(len(piece.walls) for piece in self.pieces.values())

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Walls) and len(self) == len(other) and list(self) == list(other)
        )

    def __repr__(self) -> str:
        return f"<{len(self)} walls>"

    @classmethod
    def __get_pydantic_core_schema__(
        cls, _: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        plain = core_schema.list_schema(handler.generate_schema(Wall), max_length=MOST_WALLS)
        return stored_as(cls, plain, cls, list)


def _by_region(walls: Iterable[Wall]) -> defaultdict[Region, list[Wall]]:
    regions = defaultdict(list)
    for wall in walls:
        x1, y1, x2, y2, _ = wall
        regions[int((x1 + x2) // (2 * TILE)), int((y1 + y2) // (2 * TILE))].append(wall)
    return regions
