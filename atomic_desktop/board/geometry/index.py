"""What geometry knows about one map. It is worked out an area at a time, when first asked for."""

from functools import cached_property, reduce
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.geometry.barriers import Barriers, SegmentSet, barriers_in
from atomic_desktop.board.geometry.cache import ByIdentity, Memo, owned_cache
from atomic_desktop.board.model.board import CHASM, Board, Prop
from atomic_desktop.board.model.grid_crossings import AXES, CORNER, Box, Cuts, Floats, Mask
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.spaces import Body, Point
from atomic_desktop.board.model.walls import Walls

SECTOR = 32
"""Areas are made of whole sectors, so that questions about nearby places share one."""
BLOCK = 4 * SECTOR


class IndexedArea:
    """A box of the map, with arrays indexed [y, x] from its top left."""

    def __init__(self, board_index: "BoardIndex", box: Box) -> None:
        self.box = box
        self._barrier_sources = board_index.walls, board_index.props, board_index.doors
        self.heights = board_index.heights.window(*box)
        self.ground = board_index.ground.window(*box)
        self.highest = int(self.heights.max())
        self.walkability: Memo[Any, Any] = Memo(32)
        self.searches: Memo[Any, Any] = Memo(8 if self.heights.size <= 128 * 128 else 3)

    @cached_property
    def barriers(self) -> Barriers:
        return barriers_in(self.box, *self._barrier_sources)

    @cached_property
    def lowest(self) -> int:
        """The height of the lowest floor. Chasms do not count."""
        return int(self.heights.min(initial=self.highest, where=self.heights != CHASM))

    @cached_property
    def highest_around(self) -> NDArray[np.int8]:
        """For each Space, the highest floor among it and its eight neighbours."""
        padded = np.pad(self.heights, 1, "edge")
        rows = np.maximum.reduce([padded[:-2], padded[1:-1], padded[2:]])
        return np.asarray(np.maximum.reduce([rows[:, :-2], rows[:, 1:-1], rows[:, 2:]]))

    def cuts(self, flying: bool) -> Cuts:
        """The centres and steps that barriers cut. Found in blocks, so an edit redoes one."""
        left, top, width, height = self.box
        centres = np.zeros((height, width), bool)
        links = np.zeros((len(AXES), height, width), bool)
        for x, y in product(range(0, width, BLOCK), range(0, height, BLOCK)):
            block = Box(left + x, top + y, min(BLOCK, width - x), min(BLOCK, height - y))
            opaque, windows, low = barriers_in(block, *self._barrier_sources)
            for segment_set in opaque + windows + ([] if flying else low):
                centres[y : y + BLOCK, x : x + BLOCK] |= segment_set.cuts.centres
                links[:, y : y + BLOCK, x : x + BLOCK] |= segment_set.cuts.links
        return Cuts(centres, links)

    @cached_property
    def walled_in(self) -> Mask:
        """The Spaces whose centres lie on or in something that stops sight."""
        centres = (segment_set.cuts.centres for segment_set in self.barriers.opaque)
        return reduce(np.logical_or, centres, np.zeros(self.heights.shape, bool))

    @cached_property
    def all_opaque(self) -> list[SegmentSet]:
        """All that stops sight, merged into one set. That pays only for many lines."""
        segment_sets = self.barriers.opaque
        if len(segment_sets) < 2:
            return segment_sets
        return [
            SegmentSet(
                np.concatenate([segment_set.segments for segment_set in segment_sets]), self.box
            )
        ]

    @cached_property
    def corners(self) -> Floats:
        lengths = [segment_set.corners for segment_set in self.barriers.opaque]
        return reduce(np.minimum, lengths or [np.full((*self.heights.shape, 2, 2), CORNER)])


class BoardIndex:
    """A board's geometry caches, shared by boards that differ only in what geometry ignores."""

    def __init__(
        self,
        size: tuple[int, int],
        walls: Walls,
        props: tuple[Prop, ...],
        doors: tuple[tuple[Point, Point], ...],
        heights: Layer,
        ground: Layer,
    ) -> None:
        self.whole = Box(0, 0, *size)
        self.walls, self.props = walls, props
        self.doors = np.array(doors, float).reshape(-1, 4)
        self.heights, self.ground = heights, ground
        self.areas: Memo[Box, IndexedArea] = Memo(12)
        self.floors: Memo[Body, int] = Memo(20_000)
        self.lines: Memo[Any, Any] = Memo(2000)
        self.verdicts: Memo[Any, list[Any]] = Memo(400)
        self.neighbours: Memo[Any, bool] = Memo(2000)

    def area(self, left: int, top: int, right: int, bottom: int) -> IndexedArea:
        """An area that holds this box's Spaces on the map. `right` and `bottom` are inclusive."""
        box = self.whole
        if max(box) > 2 * SECTOR:
            (x, width), (y, height) = _span(left, right, box.width), _span(top, bottom, box.height)
            box = Box(x, y, width, height)
        return self.areas.get(box) or self.areas.keep(box, IndexedArea(self, box))

    def around(self, body: Body, radius: int) -> IndexedArea:
        far = body.size + radius
        return self.area(body.x - radius, body.y - radius, body.x + far, body.y + far)


def _span(low: int, high: int, size: int) -> tuple[int, int]:
    first, last = (min(max(end, 0), size - 1) // SECTOR for end in (low, high))
    return first * SECTOR, min((last + 1) * SECTOR, size) - first * SECTOR


@owned_cache(4)
def index_of(board: Board) -> BoardIndex:
    return _index(
        board.walls,
        (board.width, board.height),
        ByIdentity(board.props),
        tuple((door.a, door.b) for door in board.doors if not door.open),
        ByIdentity(board.heights),
        ByIdentity(board.ground),
    )


@owned_cache(8)
def _index(
    walls: Walls,
    size: tuple[int, int],
    props: ByIdentity[tuple[Prop, ...]],
    doors: tuple[tuple[Point, Point], ...],
    heights: ByIdentity[Layer],
    ground: ByIdentity[Layer],
) -> BoardIndex:
    # The walls own the index, so it gets a shallow copy of them.
    return BoardIndex(size, walls.changed(), props.value, doors, heights.value, ground.value)
