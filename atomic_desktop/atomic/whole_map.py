"""All of the map with no fog, for a picture or a print that the players may see."""

from dataclasses import replace

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.players_view import players_view
from atomic_desktop.atomic.views.picture import picture_view
from atomic_desktop.atomic.views.types import View
from atomic_desktop.board.fog.known_board import KnownBoard


def whole_map(encounter: Encounter) -> View:
    """The whole map, with only the tokens, items and markers on the players' screen now."""
    if not encounter.party_is_here:
        return battle_mat(encounter)
    return replace(players_view(encounter).view, board=battle_mat(encounter).board, fog=None)


def battle_mat(encounter: Encounter) -> View:
    """The map with no tokens, items or markers. A secret door is a wall unless seen open."""
    if picture := picture_view(encounter, gm=False):
        return picture
    board = encounter.board
    seen = players_view(encounter).view.board.doors if encounter.party_is_here else ()
    known = {(door.a, door.b) for door in seen}
    doors = tuple(
        door.but(open=False) if door.kind == "secret" and (door.a, door.b) not in known else door
        for door in board.doors
    )
    return View(KnownBoard().of(board.but(doors=doors), None), gm=False)
