"""Adds Spaces to the sides of a map, or takes them off."""

from itertools import compress

import shapely

from atomic_desktop.board.editing import EditError
from atomic_desktop.board.editing.objects import Loose, everything, shape_of, shifted, swapped
from atomic_desktop.board.editing.painting import LAYERS
from atomic_desktop.board.editing.rooms import cut_room, parts_in
from atomic_desktop.board.editing.segments import Segment, lines
from atomic_desktop.board.editing.shapes import rectangle, whole_map
from atomic_desktop.board.editing.walls import rewall
from atomic_desktop.board.model.board import Board
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import MOST_SPACES, Point


def resized(board: Board, left: int = 0, top: int = 0, right: int = 0, bottom: int = 0) -> Board:
    """Adds Spaces to each side. A negative number crops, and walls off any room that is cut."""
    width, height = board.width + left + right, board.height + top + bottom
    if not (1 <= width <= MOST_SPACES and 1 <= height <= MOST_SPACES):
        raise EditError(f"A map is 1 to {MOST_SPACES} Spaces each way, not {width} × {height}")
    if not (left or top or right or bottom):
        return board
    if min(left, top, right, bottom) < 0:
        board = _cropped(board, rectangle((-left, -top, width - left, height - top)))
    layers = {
        name: Layer().pasted(0, 0, getattr(board, name).window(-left, -top, width, height))
        for name in LAYERS
    }

    def over(point: Point) -> Point:
        return point[0] + left, point[1] + top

    if left or top:
        things = everything(board)
        board = swapped(board, things, shifted(things, (left, top)))
        if picture := board.picture:
            patches = tuple(
                it.but(at=over(it.at), source=over(it.source)) for it in picture.patches
            )
            board = board.but(picture=picture.but(origin=over(picture.origin), patches=patches))
    return board.but(width=width, height=height, **layers)


def _cropped(board: Board, kept: shapely.Polygon) -> Board:
    board = cut_room(board, whole_map(board) - kept)
    segments: list[Segment] = [*board.walls, *board.doors]
    outside = list(compress(segments, ~shapely.covers(kept, lines(segments))))
    board = rewall(board, parts_in(kept, outside), outside)
    loose: list[Loose] = [*board.props, *board.labels, *board.lights]
    return swapped(board, [each for each in loose if not kept.intersects(shape_of(each).centroid)])
