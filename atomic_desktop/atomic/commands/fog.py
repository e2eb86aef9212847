"""The GM's commands for fog, masks and secret doors."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from atomic_desktop.atomic.commands.base import AtomicCommand, checked_name, name_in
from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.fog import FogMode, Secrecy
from atomic_desktop.atomic.model.token import Mask
from atomic_desktop.atomic.rules.draft import Draft
from atomic_desktop.atomic.visibility.party_sight import remembered_board
from atomic_desktop.board.fog.last_seen import LastSeen, caught_up
from atomic_desktop.board.fog.lighting import FARTHEST
from atomic_desktop.board.model.board import Board, Door
from atomic_desktop.board.model.cells import CellPatch, Cells, block, filled, joined
from atomic_desktop.board.model.spaces import Point

Outline = tuple[tuple[Point, ...], ...]
"""A polygon: the outer ring, then its holes."""


@dataclass(frozen=True)
class SetFog(AtomicCommand):
    """Sets the fog's mode and the darkness. Explored ground is kept, whatever the mode."""

    mode: FogMode
    dark: bool = False

    def label(self, state: Encounter) -> str:
        if self.mode == state.fog.mode:
            return "Darken the map" if self.dark else "Light the map"
        return "Change the fog"

    def run(self, draft: Draft) -> None:
        fog = draft.state.fog
        if (self.mode, self.dark) != (fog.mode, fog.dark):
            last_seen = fog.last_seen if self.mode == "sight" else None
            draft.set(fog=fog.but(mode=self.mode, dark=self.dark, last_seen=last_seen))


@dataclass(frozen=True)
class PaintFog(AtomicCommand):
    """Reveals or covers ground, except what the party sees. With no fog, starts fog by hand."""

    outlines: tuple[Outline, ...] | None
    """None is the whole map."""
    reveal: bool

    def label(self, state: Encounter) -> str:
        return (
            f"{'Reveal' if self.reveal else 'Cover'} {'all' if self.outlines is None else 'ground'}"
        )

    def run(self, draft: Draft) -> None:
        now = draft.state
        fog, patch = now.fog, self._patch(now.board)
        if fog.mode == "none":
            whole = block((0, 0, now.board.width, now.board.height))
            fog = fog.but(mode="hand", explored=Cells() if self.reveal else Cells().plus(whole))
        explored = fog.explored.plus(patch) if self.reveal else fog.explored.minus(patch)
        last_seen = fog.last_seen
        if last_seen:
            shown = Cells().plus(patch) if self.reveal else Cells()
            last_seen = caught_up(remembered_board(now), now.board, explored, shown)
        if (fog := fog.but(explored=explored, last_seen=last_seen)) != now.fog:
            draft.set(fog=fog)

    def _patch(self, board: Board) -> CellPatch:
        whole = 0, 0, board.width, board.height
        if self.outlines is None:
            return block(whole)
        return joined(
            filled([np.array(ring, float) for ring in rings], whole)
            for rings in self.outlines
            if rings and all(len(ring) > 2 for ring in rings)
        )


@dataclass(frozen=True)
class SetSecrecy(AtomicCommand):
    secrecy: Secrecy

    def label(self, state: Encounter) -> str:
        return "Change what the players are told"

    def run(self, draft: Draft) -> None:
        if self.secrecy != draft.state.secrecy:
            draft.set(secrecy=self.secrecy)


def _change(draft: Draft, token: int, **changes: Any) -> None:
    if draft.token(token).but(**changes) != draft.token(token):
        draft.set_token(token, **changes)


@dataclass(frozen=True)
class SetMask(AtomicCommand):
    """Gives tokens a public name and face. None unmasks them."""

    tokens: tuple[int, ...]
    mask: Mask | None

    def label(self, state: Encounter) -> str:
        return f"{'Mask' if self.mask else 'Unmask'} {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        if self.mask and not checked_name(draft, self.mask.name, "a mask"):
            draft.referee.reject("The players need something to call it")
        for token in self.tokens:
            _change(draft, token, mask=self.mask)


@dataclass(frozen=True)
class SetSenses(AtomicCommand):
    """Sets the light that tokens carry and their sight in the dark. None means no change."""

    tokens: tuple[int, ...]
    light: int | None = None
    dark_sight: int | None = None

    def label(self, state: Encounter) -> str:
        what = "light" if self.dark_sight is None else "sight"
        return f"Change the {what} of {name_in(state, *self.tokens)}"

    def run(self, draft: Draft) -> None:
        if not all(0 <= (far or 0) <= FARTHEST for far in (self.light, self.dark_sight)):
            draft.referee.reject(f"Light and sight reach 0 to {FARTHEST} Spaces")
        for token in map(draft.token, self.tokens):
            if self.light is not None:
                _change(draft, token.id, light=self.light)
            if self.dark_sight is not None:
                _change(draft, token.id, sheet=token.sheet.but(dark_sight=self.dark_sight))


@dataclass(frozen=True)
class FindDoor(AtomicCommand):
    """A secret door becomes a plain one."""

    door: Door

    def label(self, state: Encounter) -> str:
        return "Unmask a secret door"

    def run(self, draft: Draft) -> None:
        board, fog, door = draft.state.board, draft.state.fog, self.door
        if door not in board.doors or door.kind != "secret":
            draft.referee.reject("There is no secret door there")

        def found(doors: tuple[Door, ...]) -> tuple[Door, ...]:
            ends = door.a, door.b
            return tuple(it.but(kind="plain") if (it.a, it.b) == ends else it for it in doors)

        draft.set(board=board.but(doors=found(board.doors)))
        # The players learn of the door, even if the party has walked on since.
        if fog.mode == "sight":
            last_seen = fog.last_seen or LastSeen()
            doors = found(remembered_board(draft.state).doors)
            draft.set(fog=fog.but(last_seen=last_seen.but(doors=doors)))
