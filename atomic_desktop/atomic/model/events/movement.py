"""Events in which a token or a door moves."""

from collections.abc import Iterable
from math import floor, hypot
from typing import Literal

from atomic_desktop.atomic.model.events.base import (
    ActorEvent,
    Check,
    FromTo,
    Interaction,
    TableEvent,
    TargetEvent,
)
from atomic_desktop.board.model.board import DoorKind
from atomic_desktop.board.model.spaces import Point, Space


class Walked(ActorEvent):
    """A move in Battle Time."""

    kind: Literal["move"] = "move"
    cost: int
    path: tuple[Space, ...] = ()
    """From the start to the end, with both."""

    @property
    def spaces(self) -> Iterable[Space]:
        return self.path


class Placed(TargetEvent, FromTo):
    """The GM puts a token somewhere, by no path."""

    kind: Literal["placed"] = "placed"


class AltitudeChanged(ActorEvent):
    kind: Literal["altitude"] = "altitude"
    altitude: int
    old_altitude: int | None = None


class Pushed(Interaction, FromTo):
    kind: Literal["pushed"] = "pushed"
    distance: int


class Carried(Interaction, FromTo):
    """A Power moves its user or an ally."""

    kind: Literal["moved"] = "moved"
    distance: int
    teleport: bool = False


class LedgeReached(TargetEvent):
    kind: Literal["ledge"] = "ledge"
    check: Check | None = None
    """None if no roll could stop the fall."""


class Fell(TargetEvent, FromTo):
    kind: Literal["fall"] = "fall"
    drop: int


class FellIntoChasm(TargetEvent, FromTo):
    kind: Literal["chasm"] = "chasm"


class DoorSwung(TableEvent):
    kind: Literal["door"] = "door"
    door_kind: DoorKind = "plain"
    open: bool
    ends: tuple[Point, Point] | None = None
    """The door's `a` and `b`, which tell it from any other."""

    @property
    def spaces(self) -> Iterable[Space]:
        """One on each side of the door's middle."""
        if self.ends is None:
            return ()
        (ax, ay), (bx, by) = self.ends
        x, y, length = (ax + bx) / 2, (ay + by) / 2, hypot(bx - ax, by - ay) or 1
        dx, dy = (ay - by) / length / 2, (bx - ax) / length / 2
        return (floor(x + dx), floor(y + dy)), (floor(x - dx), floor(y - dy))
