"""What an encounter keeps about its fog and its secrets."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from atomic_desktop.board.fog.last_seen import LastSeen
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.cells import Cells
from atomic_desktop.core.model import Frozen, Name

FogMode = Literal["none", "hand", "sight"]


class Fog(Frozen):
    mode: FogMode = "none"
    dark: bool = False
    """Whether the map is dark, which matters only when the fog goes by sight."""
    explored: Cells = Field(default_factory=Cells)
    last_seen: LastSeen | None = None
    removed_copies: tuple[Name, ...] = ()
    """The names of copies that the players met and the GM removed. Their numbers stay taken."""

    @property
    def is_dark(self) -> bool:
        return self.dark and self.mode == "sight"


@dataclass(frozen=True, slots=True)
class FogView:
    """The fog, as it is drawn."""

    explored: Cells
    seen: Cells
    dark: bool = False


class Secrecy(Frozen):
    """How much the players are told."""

    enemy_health: bool = False
    enemy_rolls: bool = False
    private: Literal["none", "next", "all"] = "none"
    """Which rolls the players are not told of."""
    audience: bool = True
    """False in a simulated fight, which then spends no time on what to show or tell."""


def covering(board: Board) -> Fog:
    """The starting fog of an imported map: by hand if there are no walls to limit sight."""
    return Fog(mode="sight" if board.walls.pieces else "hand")
