"""A labelled area on a map, and the Power that it may carry."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from atomic_desktop.atomic.model.events.area import Area, spaces_in
from atomic_desktop.atomic.model.powers import Power, Trigger
from atomic_desktop.atomic.model.token import FOES
from atomic_desktop.board.model.spaces import MOST_SPACES, Body, Space
from atomic_desktop.core.model import Frozen, Name, Number


class Trap(Frozen):
    """A Power with a trigger and its own numbers. It is aimed at whoever sets it off."""

    power: Power
    attack: Number = 0
    damage: Number = 0
    healing: Number = 0
    tier: Annotated[int, Field(ge=1, le=25)] = 1
    """What a Critical adds to a penalty."""
    trigger: Trigger = "enter"
    once: bool = False
    armed: bool = True
    notice: Number | None = None
    """The number that Perception must meet, or None if it cannot be found."""
    side: Name = FOES
    """The side that knows of it. Empty for nobody's."""
    found_by: tuple[Name, ...] = ()
    """Other sides that know of it while it is hidden from the players."""
    user: int | None = None
    """The token whose Power left this area. Unlike a trap, it may catch its own side."""


class Marker(Frozen):
    """A labelled area, such as a fire or a trap. Without `trap` it has no rule of its own."""

    id: int
    label: Name
    space: Space
    """The marker's top left Space."""
    width: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    height: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    hidden: bool = False
    left: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """The rounds left, or None for a marker that stays."""
    placed_in: int | None = None
    """The token in whose turn the marker was placed, and whose turns count its rounds."""
    trap: Trap | None = None
    shape: Area = ()
    """The part of the rectangle that is marked, from its top left. Empty for all of it."""

    @property
    def area(self) -> Area:
        left, top = self.space
        parts = self.shape or ((0, 0, self.width, self.height),)
        return tuple((left + x, top + y, wide, high) for x, y, wide, high in parts)

    @property
    def spaces(self) -> frozenset[Space]:
        return frozenset(spaces_in(self.area))

    def holds(self, body: Body) -> bool:
        """Whether any Space of the body is in the area. Whoever flies above it is not."""
        return not body.altitude and any(
            -body.size < body.x - x < wide and -body.size < body.y - y < high
            for x, y, wide, high in self.area
        )

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        for x, y, wide, high in self.shape:
            if not (0 <= x < x + wide <= self.width and 0 <= y < y + high <= self.height):
                raise ValueError("shape must lie inside its width and height")
        return self
