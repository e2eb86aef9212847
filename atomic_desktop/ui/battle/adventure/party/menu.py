"""The party's entries in the Adventure menu. A launch builds these, and nothing that they open."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from atomic_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from atomic_desktop.ui.battle.adventure.party.commands import PartyCommands


def add_party_entries(workspace: Workspace, commands: "Callable[[], PartyCommands]") -> None:
    action = partial(workspace.action, "adventure")
    action(
        "place_party", "Put the party on this map", lambda: commands().place(), "Ctrl+Shift+A",
        icon="map-marker-account", help="Point at the place. Nothing is revealed until you click.",
    )  # fmt: skip
    action(
        "group_check", "Group check…", lambda: commands().check(), "Shift+S",
        icon="dice-d20", help="One skill check for the whole party, rolled or typed.",
    )  # fmt: skip
    action(
        "level_up", "Level up the party…", lambda: commands().level_up(),
        icon="chevron-triple-up", help="Everyone in one place, as one step.",
    )  # fmt: skip
    action(
        "next_adventure", "Take the party to the next adventure…", lambda: commands().move_on(),
        icon="book-arrow-right-outline", help="To a new file or a saved one, with all they own.",
    )  # fmt: skip
