"""Places on the grid."""

from typing import Annotated, NamedTuple

from pydantic import Field

MOST_SPACES = 500
HIGHEST_ALTITUDE = 500

Coordinate = Annotated[float, Field(ge=-10_000, le=10_000)]
Point = tuple[Coordinate, Coordinate]
_Whole = Annotated[int, Field(ge=-10_000, le=10_000)]
Space = tuple[_Whole, _Whole]
"""The Space (x, y) covers x to x + 1 and y to y + 1."""

DIRECTIONS: tuple[Space, ...] = (
    (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1),
)  # fmt: skip


class Body(NamedTuple):
    """The room that a character takes up, from its top left Space."""

    x: int
    y: int
    size: int = 1
    altitude: int = 0
    """Above the floor under it. Over a chasm, above height 0."""

    @property
    def space(self) -> Space:
        return self.x, self.y

    @property
    def centre(self) -> Point:
        return self.x + self.size / 2, self.y + self.size / 2

    @property
    def spaces(self) -> list[Space]:
        return [(self.x + dx, self.y + dy) for dy in range(self.size) for dx in range(self.size)]

    def at(self, space: Space) -> "Body":
        return Body(space[0], space[1], self.size, self.altitude)

    def overlaps(self, other: "Body") -> bool:
        return -other.size < other.x - self.x < self.size and (
            -other.size < other.y - self.y < self.size
        )
