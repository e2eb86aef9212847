"""The map as it was last seen, where it has changed since."""

from collections.abc import Iterable
from itertools import compress
from typing import Any

import numpy as np
import shapely

from atomic_desktop.board.fog.things_in_cells import SamplePoints, Thing
from atomic_desktop.board.model.board import Board, Door, Label, Prop, Room
from atomic_desktop.board.model.cells import Cells, filled
from atomic_desktop.board.model.grid_crossings import Mask
from atomic_desktop.board.model.layer import Layer
from atomic_desktop.board.model.walls import Wall, Walls
from atomic_desktop.core.model import Frozen

LAYERS = ("materials", "ground", "heights")


class LastSeen(Frozen):
    """The parts of a board that have changed since they were seen. None means unchanged."""

    rooms: tuple[Room, ...] | None = None
    materials: Layer | None = None
    ground: Layer | None = None
    heights: Layer | None = None
    walls: Walls | None = None
    doors: tuple[Door, ...] | None = None
    props: tuple[Prop, ...] | None = None
    labels: tuple[Label, ...] | None = None


def as_remembered(board: Board, last_seen: LastSeen | None) -> Board:
    if last_seen is None:
        return board
    return board.but(**{name: old for name, old in last_seen.__dict__.items() if old is not None})


def caught_up(old: Board, new: Board, explored: Cells, seen: Cells) -> LastSeen | None:
    """What is still remembered from `old`: changes on explored ground that is not seen now."""
    kept: dict[str, Any] = {}
    for name in LAYERS:
        kept[name] = _layer(getattr(old, name), getattr(new, name), explored, seen)
    if old.rooms is not new.rooms and _rooms_unnoticed(old, new, explored, seen):
        kept["rooms"] = old.rooms

    before, after = _changes(old, new)
    changed = [*before, *after]
    if changed:
        points = SamplePoints(changed)
        unnoticed = points.in_(explored) & ~_with_joined(changed, points.in_(seen))
        back = list(compress(before, unnoticed[: len(before)]))
        undone = set(compress(after, unnoticed[len(before) :]))
        walls = [[it for it in each if isinstance(it, Wall)] for each in (back, undone)]
        if any(walls):
            kept["walls"] = new.walls.changed(*walls)
        for name, kind in (("doors", Door), ("props", Prop), ("labels", Label)):
            if any(isinstance(it, kind) for it in (*back, *undone)):
                rest = [it for it in getattr(new, name) if it not in undone]
                kept[name] = (*rest, *(it for it in back if isinstance(it, kind)))
    return LastSeen().but(**kept) if any(it is not None for it in kept.values()) else None


def _changes(old: Board, new: Board) -> tuple[list[Thing], list[Thing]]:
    """The things that only `old` has, and the things that only `new` has."""
    both: tuple[list[Thing], list[Thing]] = [], []
    for found, own, other in ((both[0], old, new), (both[1], new, old)):
        for region, piece in own.walls.pieces.items() if own.walls is not other.walls else ():
            theirs = other.walls.pieces.get(region)
            if piece is not theirs:
                found += _without(piece.walls, theirs.walls if theirs else ())
        for name in ("doors", "props", "labels"):
            if getattr(own, name) is not getattr(other, name):
                found += _without(getattr(own, name), getattr(other, name))
    return both


def _without(things: Iterable[Thing], others: Iterable[Thing]) -> list[Thing]:
    known = set(others)
    return [thing for thing in things if thing not in known]


def _with_joined(things: list[Thing], noticed: Mask) -> Mask:
    """Extends `noticed` to all pieces of a wall that was cut for a door, so no gap shows."""
    lines = [(n, (it.a, it.b)) for n, it in enumerate(things) if isinstance(it, Wall | Door)]
    if not (lines and noticed.any()):
        return noticed
    numbers = np.array([number for number, _ in lines])
    shapes = np.asarray(shapely.linestrings([ends for _, ends in lines]))
    tree, found = shapely.STRtree(shapes), noticed.copy()
    middles = shapely.STRtree(shapely.centroid(shapes))
    for _ in range(2):
        known = shapes[found[numbers]]
        found[numbers[tree.query(shapely.centroid(known), "dwithin", 0.01)[1]]] = True
        found[numbers[middles.query(known, "dwithin", 0.01)[1]]] = True
    return found


def _layer(old: Layer, new: Layer, explored: Cells, seen: Cells) -> Layer | None:
    kept = new
    for box in old.differences(new):
        unnoticed = (explored.under(box) != 0) & (seen.under(box) == 0)
        kept = kept.pasted(box[0], box[1], np.where(unnoticed, old.under(box), new.under(box)))
    return None if kept is new or kept == new else kept


def _rooms_unnoticed(old: Board, new: Board, explored: Cells, seen: Cells) -> bool:
    """Whether floors changed unseen. They overlap, so they are remembered all together."""
    changed = set(old.rooms).symmetric_difference(new.rooms)
    on_explored = False
    for material in {room.material for room in changed}:
        alike = [room for room in changed if room.material == material]
        rings = [np.array(ring, float) for room in alike for ring in (room.outline, *room.holes)]
        patch = filled(rings, (0, 0, new.width, new.height))
        if seen.meets(patch):
            return False
        on_explored |= explored.meets(patch)
    return on_explored
