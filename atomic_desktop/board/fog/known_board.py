"""The board as the players know it: a new board, to which only what they have seen is copied."""

from collections.abc import Iterator
from itertools import compress, product
from typing import TypeVar

import numpy as np
import shapely

from atomic_desktop.board.fog.last_seen import LAYERS
from atomic_desktop.board.fog.secret_doors import disguised_walls, plain_doors
from atomic_desktop.board.fog.things_in_cells import Probes, SamplePoints, stretches
from atomic_desktop.board.geometry.cache import ByIdentity, owned_cache
from atomic_desktop.board.model.board import Board, Door, Label, Prop, Room
from atomic_desktop.board.model.cells import Cells, around
from atomic_desktop.board.model.grid_crossings import Mask
from atomic_desktop.board.model.layer import TILE, Extent, Layer, Region
from atomic_desktop.board.model.spaces import DIRECTIONS
from atomic_desktop.board.model.walls import Wall, Walls

T = TypeVar("T", Door, Prop, Label)


class KnownBoard:
    """Builds the players' board, redoing only the parts where the explored cells changed."""

    def __init__(self) -> None:
        self._source: Board | None = None
        self._explored: Cells | None = None
        self._board = Board()
        self._walls, self._floors = _KnownWalls(Walls()), _KnownFloors(())
        self._layers = {name: _KnownLayer(Layer()) for name in LAYERS}

    def of(self, board: Board, explored: Cells | None) -> Board:
        """The board as far as it is explored. With None for `explored` there is no fog."""
        if board is not self._source or explored is not self._explored:
            self._board = self._drawn(board, explored)
            self._source, self._explored = board, explored
        return self._board

    def _drawn(self, board: Board, explored: Cells | None) -> Board:
        known = Board(width=board.width, height=board.height, backdrop=board.backdrop).but(
            picture=board.picture,
            doors=_shown(board, plain_doors(board), explored),
            labels=_shown(board, board.labels, explored),
            materials=self._layer(board, "materials", explored),
        )
        if board.picture:
            # The picture shows the rest. What the GM traced over it is the GM's.
            return known
        walls, rooms = disguised_walls(board), board.rooms
        if explored is not None:
            if self._walls.source is not walls:
                self._walls = _KnownWalls(walls)
            if self._floors.source is not rooms:
                self._floors = _KnownFloors(rooms)
            walls, rooms = self._walls.under(explored), self._floors.under(explored)
        return known.but(
            rooms=rooms,
            walls=walls,
            props=_shown(board, board.props, explored),
            ground=self._layer(board, "ground", explored),
            heights=self._layer(board, "heights", explored),
        )

    def _layer(self, board: Board, name: str, explored: Cells | None) -> Layer:
        layer: Layer = getattr(board, name)
        if explored is None or not layer.tiles:
            return layer
        if self._layers[name].source is not layer:
            self._layers[name] = _KnownLayer(layer)
        return self._layers[name].under(explored)


@owned_cache(6, shared=True)
def _sample_points(owner: Board, things: ByIdentity[tuple[T, ...]]) -> SamplePoints:
    return SamplePoints(things.value)


def _shown(board: Board, things: tuple[T, ...], explored: Cells | None) -> tuple[T, ...]:
    if explored is None or not things:
        return things
    return tuple(compress(things, _sample_points(board, ByIdentity(things)).in_(explored).tolist()))


class _ExploredTracker:
    def __init__(self) -> None:
        self._explored = Cells()

    def _newly_changed(self, explored: Cells) -> list[Extent]:
        old, self._explored = self._explored, explored
        return explored.unlike(old)


class _KnownLayer(_ExploredTracker):
    """A layer cut to the explored Spaces and one more, so the fog's edge shows no ledge."""

    def __init__(self, source: Layer) -> None:
        super().__init__()
        self.source, self._known = source, Layer()

    def under(self, explored: Cells) -> Layer:
        if box := around(self._newly_changed(explored)):
            left, top, right, bottom = (
                max(box[0] - 1, 0),
                max(box[1] - 1, 0),
                box[2] + 1,
                box[3] + 1,
            )
            wider = left - 1, top - 1, right + 1, bottom + 1
            known, source = explored.under(wider) != 0, self.source.under(wider)
            height, width = bottom - top, right - left
            values = np.zeros((height, width), np.int8)
            for x, y in (*DIRECTIONS[::-1], (0, 0)):
                part = slice(1 + y, 1 + y + height), slice(1 + x, 1 + x + width)
                np.copyto(values, source[part], where=known[part])
            self._known = self._known.pasted(left, top, values)
        return self._known


class _KnownWalls(_ExploredTracker):
    """Each wall, cut down to the stretches that have explored floor beside them."""

    def __init__(self, source: Walls) -> None:
        super().__init__()
        self.source, self._walls = source, list(source)
        self._cut = stretches(np.array([wall[:4] for wall in self._walls], float).reshape(-1, 4))
        self._beside = Probes(self._cut.sides)
        self._seen = np.zeros(len(self._cut.sides), bool)
        self._parts: dict[int, list[Wall]] = {}
        self._known = Walls()

    def under(self, explored: Cells) -> Walls:
        if box := around(self._newly_changed(explored)):
            near, seen = self._beside.within(explored, box)
            changed = set(self._cut.owner[near[seen != self._seen[near]]].tolist())
            self._seen[near] = seen
            if changed:
                old = [part for wall in changed for part in self._parts.get(wall, ())]
                self._parts |= {wall: list(self._seen_parts(wall)) for wall in changed}
                new = [part for wall in changed for part in self._parts[wall]]
                self._known = self._known.changed(new, old)
        return self._known

    def _seen_parts(self, number: int) -> Iterator[Wall]:
        x1, y1, x2, y2, kind = self._walls[number]
        seen = self._seen[self._cut.first[number] : self._cut.first[number + 1]].tobytes()
        end = 0
        while (start := seen.find(1, end)) >= 0:
            end = (seen + b"\0").find(0, start)
            a, b = start / len(seen), end / len(seen)
            ends = x1 + a * (x2 - x1), y1 + a * (y2 - y1), x1 + b * (x2 - x1), y1 + b * (y2 - y1)
            x, y, far_x, far_y = (round(value, 6) for value in ends)
            yield Wall(x, y, far_x, far_y, kind)


class _KnownFloors(_ExploredTracker):
    """Each floor, cut down to the explored Spaces, a tile at a time."""

    def __init__(self, source: tuple[Room, ...]) -> None:
        super().__init__()
        self.source = source
        shapes = [shapely.Polygon(room.outline, room.holes) for room in source]
        self._shapes = [it if it.is_valid else it.buffer(0) for it in shapes]
        self._tree = shapely.STRtree(self._shapes)
        self._tiles: dict[Region, list[tuple[int, shapely.Geometry]]] = {}
        self._masks: dict[Region, bytes] = {}
        self._pieces: dict[tuple[int, Region], tuple[Room, ...]] = {}
        self._known: tuple[Room, ...] = ()

    def under(self, explored: Cells) -> tuple[Room, ...]:
        changed = False
        regions = {
            region
            for left, top, right, bottom in (self._newly_changed(explored) if self.source else ())
            for region in product(
                range((left - 1) // TILE, (right - 1) // TILE + 1),
                range((top - 1) // TILE, (bottom - 1) // TILE + 1),
            )
        }
        for region in regions:
            # Tiles overlap by one Space, so that no seam shows between them.
            x, y = region[0] * TILE, region[1] * TILE
            mask = explored.window(x, y, TILE + 1, TILE + 1) != 0
            if mask.tobytes() != self._masks.get(region):
                self._masks[region] = mask.tobytes()
                changed |= self._cut(region, mask)
        if changed:
            self._known = tuple(it for key in sorted(self._pieces) for it in self._pieces[key])
        return self._known

    def _cut(self, region: Region, mask: Mask) -> bool:
        x, y = region[0] * TILE, region[1] * TILE
        if region not in self._tiles:
            box = shapely.box(x, y, x + TILE + 1, y + TILE + 1)
            numbers = self._tree.query(box).tolist()
            # Without the lines where a floor only touches the box: GEOS fails on such a mixture.
            self._tiles[region] = [(n, (self._shapes[n] & box).buffer(0)) for n in numbers]
        if not self._tiles[region]:
            return False
        ground, changed = _shape_of(mask, x, y), False
        for number, floor in self._tiles[region]:
            parts = shapely.get_parts(
                shapely.normalize(shapely.intersection(floor, ground).simplify(1e-9))
            )
            pieces = tuple(
                self.source[number].but(outline=rings[0], holes=rings[1:])
                for part in parts
                if isinstance(part, shapely.Polygon) and not part.is_empty
                if (rings := tuple(tuple(ring.coords[:-1]) for ring in shapely.get_rings(part)))
            )
            if pieces != self._pieces.get((number, region), ()):
                self._pieces[number, region], changed = pieces, True
        return changed


def _shape_of(mask: Mask, x: int, y: int) -> shapely.Geometry:
    rows, columns = np.nonzero(np.diff(mask, axis=1, prepend=False, append=False))
    top = rows[::2] + y
    return shapely.union_all(shapely.box(columns[::2] + x, top, columns[1::2] + x, top + 1))
