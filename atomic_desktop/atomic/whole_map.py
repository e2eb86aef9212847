"""All of the map with no fog, for a picture or a print that the players may see."""

from dataclasses import replace

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.fog.known_board import KnownBoard


def whole_map(encounter: Encounter) -> View:
    """The whole map, with only the tokens, items and markers on the players' screen now."""
    return replace(players_view(encounter).view, board=battle_mat(encounter).board, fog=None)


def battle_mat(encounter: Encounter) -> View:
    """The map with no tokens, items or markers. A secret door is a wall unless seen open."""
    board = encounter.board
    known = {(door.a, door.b) for door in players_view(encounter).view.board.doors}
    doors = tuple(
        door.but(open=False) if door.kind == "secret" and (door.a, door.b) not in known else door
        for door in board.doors
    )
    return View(KnownBoard().of(board.but(doors=doors), None), gm=False)
