"""Events in which the GM changes something by hand, or the app keeps its books."""

from typing import Literal

from atomic_desktop.atomic.model.events.base import TableEvent, TargetEvent
from atomic_desktop.atomic.model.token import Ongoing, Status, Who
from atomic_desktop.core.dice import Dice
from atomic_desktop.core.model import Count, Text


class StatusChanged(TargetEvent):
    kind: Literal["status"] = "status"
    status: Status


class SideChanged(TargetEvent):
    kind: Literal["side"] = "side"
    side: Text


class Renamed(TargetEvent):
    kind: Literal["renamed"] = "renamed"
    old_name: Text


class Removed(TargetEvent):
    kind: Literal["removed"] = "removed"


class Arrived(TargetEvent):
    kind: Literal["arrives"] = "arrives"
    origin: Text
    """The title of the map that the target came from."""
    new_hp: int


class Travelled(TableEvent):
    """Another scene becomes the party's, or members come into it."""

    kind: Literal["travels"] = "travels"
    scene: Text
    """The destination's title at the time."""
    public_title: Text = ""
    origin: int = 0
    """The id of the scene that was the party's."""
    destination: int = 0
    members: tuple[Who, ...] = ()


class CopySetAside(TargetEvent):
    """Another file's copy of the target gives way to it."""

    kind: Literal["copy_set_aside"] = "copy_set_aside"
    origin: Text
    level: int
    other_level: int
    other: int | None = None
    """The copy's id in `Encounter.set_aside`, or None if the two were alike."""


class FileMerged(TableEvent):
    """What became of the other things that another file held."""

    kind: Literal["file_merged"] = "file_merged"
    origin: Text
    joined: tuple[Who, ...] = ()
    """Its members who had no copy in the party."""
    stash: bool = False
    """Whether its stash was put in a hidden chest."""
    log: bool = False
    """Whether its log became a page of the journal."""


class SheetEdited(TargetEvent):
    kind: Literal["sheet_edited"] = "sheet_edited"


class HpEdited(TargetEvent):
    kind: Literal["hp_edited"] = "hp_edited"
    new_hp: int
    hp: int = 0
    """By how much the target's Hit Points changed."""


class EffectEdited(TargetEvent):
    kind: Literal["effect_edited"] = "effect_edited"
    effect: Ongoing


class SpentEdited(TargetEvent):
    kind: Literal["spent_edited"] = "spent_edited"
    power: Text
    spent: bool


class Reversed(TargetEvent):
    kind: Literal["reversed"] = "reversed"
    undoes: Count
    """The index in the log of the entry that is reversed."""
    undone: Literal["damage", "healing", "effect"]
    amount: int = 0
    """The Hit Points that the damage took or the healing gave."""
    effect_name: Text = ""
    hp: int = 0
    """By how much the target's Hit Points change now."""


class Overridden(TableEvent):
    kind: Literal["override"] = "override"
    reason: Text
    """The refusal that the GM overrode."""


class DiceRolled(TableEvent):
    """The GM rolls dice that stand in a page of the journal."""

    kind: Literal["dice"] = "dice"
    dice: Dice
    total: int
    page: Text = ""


class MarkerChanged(TableEvent):
    """A marker is placed, or is gone."""

    kind: Literal["marker", "marker_end"]
    label: Text
    rounds: int = 0
    """How long a new marker lasts. With 0 it stays."""
    hidden: bool = False
