"""What a map is made of. Its things are values: equal things are the same thing."""

from enum import IntEnum
from typing import Annotated, Literal

from pydantic import Field

from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import MOST_SPACES, Point
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen, Text

CHASM = -128
"""In `Board.heights`, a Space with no floor."""

Ring = Annotated[tuple[Point, ...], Field(min_length=3)]
"""A closed outline. The first point is not repeated."""
DoorKind = Literal["plain", "locked", "secret"]
PropKind = Literal[
    "pillar", "tree", "rock", "statue", "crate", "barrel", "table", "tomb", "console", "bush",
    "rubble", "campfire",
]  # fmt: skip


class Material(IntEnum):
    NONE = 0
    FLAGSTONE = 1
    COBBLES = 2
    PLANKS = 3
    MARBLE = 4
    CAVE = 5
    GRASS = 6
    DIRT = 7
    SAND = 8
    SNOW = 9
    PLATING = 10
    GRATING = 11
    PANELS = 12


class Ground(IntEnum):
    PLAIN = 0
    DIFFICULT = 1
    WATER = 2


class Room(Frozen):
    """The shape of a floor. Its walls are ordinary walls, so they can be edited one by one."""

    outline: Ring
    holes: tuple[Ring, ...] = ()
    material: Material = Material.FLAGSTONE


class Door(Frozen):
    """A door, which stands in a gap between walls."""

    a: Point
    b: Point
    kind: DoorKind = "plain"
    open: bool = False


TALL_PROPS = ("pillar", "tree", "rock", "statue")


class Prop(Frozen):
    outline: Ring
    kind: PropKind = "pillar"
    solid: bool = True
    tall: bool = False
    """A waist-high kind that stands higher, such as a stack of crates."""

    @property
    def stops_sight(self) -> bool:
        """Whether it is solid and tall. Any other solid prop counts as a low wall."""
        return self.solid and (self.tall or self.kind in TALL_PROPS)


class Label(Frozen):
    at: Point
    text: Text


class Light(Frozen):
    at: Point
    range: Annotated[float, Field(ge=0, le=1000)] = 6
    colour: Annotated[str, Field(pattern="^#[0-9a-f]{6}$")] = "#ffd9a0"


class Patch(Frozen):
    """Covers part of the picture with another part of it."""

    at: Point
    size: Point
    source: Point


class Picture(Frozen):
    blob: Blob
    width: Annotated[int, Field(ge=1)]
    height: Annotated[int, Field(ge=1)]
    pixels_per_space: Annotated[float, Field(ge=0.01, le=100_000)]
    origin: Point = (0, 0)
    """Where its top left corner lies on the map, in Spaces."""
    patches: tuple[Patch, ...] = ()


class Board(Frozen):
    width: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 30
    height: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 20
    backdrop: Material = Material.NONE
    """The floor outside the rooms. With none, it is a bare grid that can still be walked on."""
    rooms: tuple[Room, ...] = ()
    materials: Layer = Field(default_factory=Layer)
    """Painted over the backdrop and the rooms."""
    ground: Layer = Field(default_factory=Layer)
    heights: Layer = Field(default_factory=Layer)
    walls: Walls = Field(default_factory=Walls)
    doors: tuple[Door, ...] = ()
    props: tuple[Prop, ...] = ()
    labels: tuple[Label, ...] = ()
    lights: tuple[Light, ...] = ()
    picture: Picture | None = None
