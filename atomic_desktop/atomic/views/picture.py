"""The view of a scene that is just a picture, which is the same for the GM and the players."""

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.geometry.cache import owned_cache
from atomic_desktop.board.model.board import Board


def picture_view(encounter: Encounter, *, gm: bool) -> View | None:
    """None if the open scene is a map."""
    if encounter.scene(encounter.open_scene).kind != "picture":
        return None
    return View(_picture_alone(encounter.board), gm=gm, picture_only=True)


@owned_cache(2)
def _picture_alone(board: Board) -> Board:
    return Board(width=board.width, height=board.height, picture=board.picture)
