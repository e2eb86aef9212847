"""Labelled areas on the map."""

from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from atomic_desktop.atomic.commands.base import AtomicCommand
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.events.gm import MarkerChanged
from atomic_desktop.atomic.model.marker import Marker, Trap
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.rules.rounds import replace_marker
from atomic_desktop.board.model.spaces import Space
from atomic_desktop.core.model import first_fault


def _checked(draft: Draft, **fields: Any) -> Marker:
    try:
        marker = Marker(**fields)
    except ValidationError as error:
        draft.referee.reject(f"The marker’s {first_fault(error)}")
    (x, y), board = marker.space, draft.state.board
    if not (-marker.width < x < board.width and -marker.height < y < board.height):
        draft.referee.reject("That is off the map")
    return marker


def _found(draft: Draft, marker: int) -> Marker:
    for each in draft.state.markers:
        if each.id == marker:
            return each
    draft.referee.reject("That marker is not on the map")


def _whose_turn(encounter: Encounter) -> int | None:
    """The id of the token whose turn it is, even while a Parley pauses that turn."""
    turn = encounter.battle and encounter.battle.turn
    return turn.token if turn else None


@dataclass(frozen=True)
class PlaceMarker(AtomicCommand):
    text: str
    space: Space
    width: int = 1
    height: int = 1
    hidden: bool = False
    rounds: int | None = None
    """The duration. With None or 0, the marker stays until it is removed."""
    trap: Trap | None = None

    def label(self, state: Encounter) -> str:
        return f"Mark {self.text}"

    def run(self, draft: Draft) -> None:
        marker = _checked(
            draft,
            id=draft.next_serial(),
            label=self.text.strip() or "Marker",
            space=self.space,
            width=self.width,
            height=self.height,
            hidden=self.hidden,
            left=self.rounds or None,
            placed_in=_whose_turn(draft.state),
            trap=self.trap,
        )
        draft.set(markers=(*draft.state.markers, marker))
        draft.log(
            MarkerChanged(
                kind="marker", label=marker.label, rounds=marker.left or 0, hidden=marker.hidden
            )
        )


@dataclass(frozen=True)
class ChangeMarker(AtomicCommand):
    marker: Marker
    """Replaces the marker that has the same id. A new duration counts from this turn."""

    def label(self, state: Encounter) -> str:
        return f"Change {self.marker.label}"

    def run(self, draft: Draft) -> None:
        old, new = _found(draft, self.marker.id), _checked(draft, **dict(self.marker))
        if new.left != old.left:
            new = new.but(placed_in=_whose_turn(draft.state))
        if new != old:
            replace_marker(draft, old, new)


@dataclass(frozen=True)
class RemoveMarker(AtomicCommand):
    marker: int

    def label(self, state: Encounter) -> str:
        return "Remove a marker"

    def run(self, draft: Draft) -> None:
        replace_marker(draft, _found(draft, self.marker), None)
