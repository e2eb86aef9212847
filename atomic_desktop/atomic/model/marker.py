"""A labelled area on a map."""

from typing import Annotated

from pydantic import Field

from atomic_desktop.board.model.spaces import MOST_SPACES, Space
from atomic_desktop.core.model import Frozen, Name


class Marker(Frozen):
    """A labelled area, such as a fire or a trap. It has no rule of its own."""

    id: int
    label: Name
    space: Space
    """The marker's top left Space."""
    width: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    height: Annotated[int, Field(ge=1, le=MOST_SPACES)] = 1
    hidden: bool = False
    left: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    """The rounds left, or None for a marker that stays."""
    placed_in: int | None = None
    """The token in whose turn the marker was placed, and whose turns count its rounds."""
