"""How the GM was looking at a scene, kept while the workspace shows another."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from atomic_desktop.render.camera import Camera

Mode = Literal["build", "play"]


@dataclass(frozen=True)
class ViewState:
    """It refers to no encounter and no widget. The defaults are for one that is newly opened."""

    mode: Mode = "play"
    selection: tuple[int, ...] = ()
    camera: "Camera | None" = None
    """None fits the map to the canvas."""
