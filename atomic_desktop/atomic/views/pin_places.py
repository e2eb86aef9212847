"""Where the journal's pins lie, and which pages are about a place."""

from math import dist

import shapely

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.atomic.model.journal import Page, Pin
from atomic_desktop.atomic.model.pins import pins_here
from atomic_desktop.board.geometry.room_at import enclosure
from atomic_desktop.board.model.board import Board, Label
from atomic_desktop.board.model.spaces import Point

_CAPTION_REACH = 1.5
"""A label this near to a room, and in none, is that room's."""


def pinned(encounter: Encounter) -> list[tuple[Pin, Page]]:
    """The open scene's pins, without those of pages that have been deleted."""
    pins = pins_here(encounter)
    pages = {page.id: page for page in encounter.pages} if pins else {}
    return [(pin, pages[pin.page]) for pin in pins if pin.page in pages]


def pin_point(encounter: Encounter, pin: Pin) -> Point:
    """A token's pin is on its upper left, and leaves the rest of it to be dragged."""
    if token := encounter.tokens.get(pin.token or 0):
        inset = 0.12 * token.sheet.size
        return token.space[0] + inset, token.space[1] + inset
    return pin.at


def room_round(board: Board, point: Point) -> shapely.Polygon:
    rings = enclosure(board, point)
    return shapely.Polygon(rings[0], rings[1:]) if rings else shapely.Polygon()


def pages_here(encounter: Encounter, first: tuple[int, ...] = ()) -> list[Page]:
    """The pages pinned in the rooms that the party is in, the likeliest first.

    The room of a member in `first` leads, and then the one that holds most of the party.
    """
    party = [token for token in encounter.tokens.values() if token.in_party and token.on_map]
    rooms: dict[shapely.Polygon, list[Point]] = {}
    for token in party:
        rooms.setdefault(room_round(encounter.board, token.body.centre), []).append(
            token.body.centre
        )
    leaders = {token.body.centre for token in party if token.id in first}
    ours, found = {token.id for token in party}, []
    for pin, page in pinned(encounter):
        bearer = encounter.tokens.get(pin.token or 0)
        at = bearer.body.centre if bearer else pin.at
        for room, members in rooms.items():
            if pin.token not in ours and shapely.intersects_xy(room, *at):
                near = min(dist(at, each) for each in members)
                rank = leaders.isdisjoint(members), -len(members), not pin.room, near
                found.append((rank, page))
                break
    return [page for _, page in sorted(found, key=lambda each: each[0])]


def beside_label(board: Board, label: Label) -> Point:
    """A place for a pin in the room that a label names, clear of the label's words."""
    x, y = min(max(label.at[0], 0), board.width), min(max(label.at[1], 0), board.height)
    point = shapely.Point(x, y)
    floors = [shapely.Polygon(room.outline, room.holes).buffer(0) for room in board.rooms]
    nearest = min(floors, key=point.distance, default=None)
    if nearest and 0 < point.distance(nearest) <= _CAPTION_REACH and nearest.buffer(-0.5):
        x, y = shapely.shortest_line(point, nearest.buffer(-0.5)).coords[1]
        return round(x, 2), round(y, 2)
    room = room_round(board, (x, y))
    return next(
        (at for at in ((x, y + 0.7), (x, y - 0.7)) if shapely.contains_xy(room, *at)), (x, y)
    )
