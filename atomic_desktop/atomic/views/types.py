"""What gets drawn. A canvas or an export is given a view, never the encounter."""

from dataclasses import dataclass

from atomic_desktop.atomic.model.events.area import Area
from atomic_desktop.atomic.model.fog import FogView
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.spaces import Body, Point, Space
from atomic_desktop.core.blob import Blob


@dataclass(frozen=True, slots=True)
class Badge:
    """A running effect."""

    icon: str
    text: str
    left: int
    harmful: bool


@dataclass(frozen=True, slots=True)
class TokenView:
    id: int
    name: str
    body: Body
    side: str
    icon: str
    art: Blob | None
    health: float
    """The share of full HP, from 0 to 1."""
    state: str = ""
    """Empty when standing. Else unconscious, dying, dead, out, or the token's status."""
    hidden: bool = False
    acting: bool = False
    badges: tuple[Badge, ...] = ()
    health_text: str = ""
    """For the players: a number or a rough state."""
    unseen: bool = False
    """For the GM: whether the token is missing from the players' screen."""
    masked: bool = False
    """For the GM: whether the players know the token by another name."""
    in_party: bool = False


@dataclass(frozen=True, slots=True)
class ItemView:
    """A dropped item, or a chest."""

    id: int
    name: str
    space: Space
    chest: bool = False
    hidden: bool = False
    empty: bool = False
    """For the GM: whether the chest holds nothing."""


@dataclass(frozen=True, slots=True)
class MarkerView:
    id: int
    label: str
    space: Space
    width: int = 1
    height: int = 1
    hidden: bool = False
    left: int | None = None
    armed: bool | None = None
    """None for a marker that carries no Power."""
    shape: Area = ()


@dataclass(frozen=True)
class PinView:
    """A page of the journal, on the GM's map."""

    page: int
    at: Point
    text: str
    """The page's title, or all of a note."""
    note: bool = False
    on_token: bool = False


@dataclass(frozen=True, slots=True)
class View:
    """All that a canvas draws. An unchanged token keeps the same `TokenView` from view to view."""

    board: Board
    tokens: tuple[TokenView, ...] = ()
    items: tuple[ItemView, ...] = ()
    gm: bool = True
    """Whether the GM's own overlays are drawn."""
    markers: tuple[MarkerView, ...] = ()
    fog: FogView | None = None
    picture_only: bool = False
    """A town or a title: it has no grid, and nothing on it to point at."""
    pins: tuple[PinView, ...] = ()
