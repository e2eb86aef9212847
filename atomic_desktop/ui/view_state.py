"""How the GM was looking at a scene, kept while the workspace shows another."""

from typing import TYPE_CHECKING, Literal

from atomic_desktop.core.frozen_dataclass import frozen_dataclass

if TYPE_CHECKING:
    from atomic_desktop.render.camera import Camera

Mode = Literal["build", "play"]


@frozen_dataclass
class ViewState:
    """It refers to no encounter and no widget. The defaults are for one that is newly opened."""

    mode: Mode = "play"
    selection: tuple[int, ...] = ()
    camera: "Camera | None" = None
    """None fits the map to the canvas."""
