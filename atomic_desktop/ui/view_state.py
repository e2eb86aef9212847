"""How the GM was looking at an encounter, kept while the workspace shows another."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from atomic_desktop.render.camera import Camera
    from atomic_desktop.ui.players.auto_camera import AutoCamera

Mode = Literal["build", "play"]


@dataclass(frozen=True)
class ViewState:
    """It refers to no encounter and no widget. The defaults are for one that is newly opened."""

    mode: Mode = "play"
    selection: tuple[int, ...] = ()
    camera: "Camera | None" = None
    """None fits the map to the canvas."""
    grid: bool = True
    coordinates: bool = False
    players_camera: "AutoCamera | None" = None
    shown_to_players: bool = False
    """Whether the players' screen has shown the encounter's present state."""
