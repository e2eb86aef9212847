"""All that the window needs to know about each game."""

from typing import Literal

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.views.gm import GmViewer
from atomic_desktop.core.text import counted
from atomic_desktop.files.encounter.document import AnyEncounter
from atomic_desktop.render.export.thumbnail import draw_thumbnail
from atomic_desktop.ui.session import Session
from atomic_desktop.ui.workspace import Workspace

Game = Literal["atomic", "atlanta"]

# Each game's widgets are imported when it is opened, so that no launch pays for them all.


def new_workspace(game: Game) -> Workspace:
    """The workspace of a game, showing a blank encounter."""
    match game:
        case "atomic":
            from atomic_desktop.ui.battle.workspace import BattleWorkspace

            return BattleWorkspace(Session(Encounter()))
        case "atlanta":
            from atomic_desktop.ui.atlanta.workspace import AtlantaWorkspace

            return AtlantaWorkspace.empty()


def thumbnail(encounter: AnyEncounter, size: QSize) -> QImage:
    """A picture that covers `size`, in the encounter's own proportions."""
    match encounter.game:
        case "atomic":
            return draw_thumbnail(GmViewer().view(encounter), size)
        case "atlanta":
            from atomic_desktop.ui.atlanta.thumbnail import draw_combat

            return draw_combat(encounter, size)


def summary(encounter: AnyEncounter) -> str:
    match encounter.game:
        case "atomic":
            board, tokens, battle = encounter.board, encounter.tokens, encounter.battle
            parts = [f"{board.width} × {board.height} Spaces", counted(len(tokens), "token")]
            if len(encounter.scenes) > 1:
                parts = ["An adventure", counted(len(encounter.scenes), "scene")]
            return " · ".join([*parts, f"round {battle.round}"] if battle else parts)
        case "atlanta":
            return f"Atlanta Files · {len(encounter.characters)} against {len(encounter.opponents)}"
