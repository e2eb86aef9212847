"""What events have in common: who took part, their rolls, and what the players knew.

Every event answers to `actor` and `target`, but stores only those that it has. A Space is a
token's top left one. Spaces are empty or None in events from a file of format version 1.
"""

from collections.abc import Iterable
from typing import ClassVar, Literal, NamedTuple

from atomic_desktop.atomic.model.events.area import Area, covers
from atomic_desktop.atomic.model.token import Who
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import Frozen, Name, Text

Outcome = Literal["fumble", "miss", "hit", "critical"]
SUCCESSES = ("hit", "critical")
Part = tuple[Text, int]
"""One named part of a sum."""


class Check(Frozen):
    """A d20 roll, with its bonuses and the number to meet."""

    natural: int
    parts: tuple[Part, ...] = ()
    against: tuple[Part, ...] = ()
    outcome: Outcome = "hit"

    @property
    def total(self) -> int:
        return self.natural + sum(amount for _, amount in self.parts)

    @property
    def number(self) -> int:
        return sum(amount for _, amount in self.against)

    @property
    def success(self) -> bool:
        return self.outcome in SUCCESSES


class Known(NamedTuple):
    """Someone in an event, as the players knew that character at the time."""

    name: Name
    in_party: bool
    masked: bool


class Told(Frozen):
    """What the players knew when an event happened. None is nobody, or nobody they could see."""

    actor: Known | None = None
    target: Known | None = None
    enemy_rolls: bool = False
    seen: Area | None = None
    """The part of the event's `spaces` that was in sight. None if fog hid none of them."""

    def saw(self, space: Space) -> bool:
        return self.seen is None or covers(self.seen, space)


class Event(Frozen):
    told: Told | None = None
    """None if the players are not told of the event."""

    @property
    def spaces(self) -> Iterable[Space]:
        """The Spaces that the event would give away."""
        return ()


class TableEvent(Event):
    """An event that concerns no one character."""

    actor: ClassVar[None] = None
    target: ClassVar[None] = None


class ActorEvent(Event):
    """Something that a character does. The actor makes any roll."""

    actor: Who
    target: ClassVar[None] = None


class TargetEvent(Event):
    """Something that happens to a character. The target makes any roll."""

    actor: ClassVar[None] = None
    target: Who


class Interaction(Event):
    """Something done to a character. The actor makes any roll, and is None for a trap or the GM."""

    actor: Who | None = None
    target: Who


class FromTo(Event):
    """An event that goes from one Space to another."""

    start: Space | None = None
    end: Space | None = None

    @property
    def spaces(self) -> Iterable[Space]:
        return filter(None, (self.start, self.end))
