"""The event of a handout that the players are shown."""

from typing import Literal

from atomic_desktop.atomic.model.events.base import TableEvent
from atomic_desktop.atomic.model.handout import HandoutKind
from atomic_desktop.core.model import Text


class HandoutShown(TableEvent):
    kind: Literal["handout"] = "handout"
    what: HandoutKind
    words: Text = ""
    """A portrait's name, or how a text begins."""
    title: Text = ""
    """The GM's name for it."""
    again: bool = False
