"""The events of items and coins."""

from typing import Literal

from atomic_desktop.atomic.model.events.base import Event, TableEvent
from atomic_desktop.atomic.model.token import Who
from atomic_desktop.core.model import Count, Text


class Handed(Event):
    kind: Literal["handed"] = "handed"
    origin: Literal["found", "stash", "given"]
    """What is found comes from a chest, a beaten foe or the floor, and is new to the party."""
    actor: Who | None = None
    """The character who gives."""
    target: Who | None = None
    """The character who receives. None for the party's stash."""
    found_in: Text = ""
    """The GM's name for the chest or the foe."""
    items: tuple[Text, ...] = ()
    coins: Count = 0


class LootEdited(TableEvent):
    """The GM brings items and coins into the game, or takes them out of it."""

    kind: Literal["loot_added", "loot_removed"]
    holder: Text
    items: tuple[Text, ...] = ()
    coins: Count = 0
