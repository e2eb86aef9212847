"""The map as a fighter reads it, for many Spaces at once.

These only tell the policy where to look. What it then does is checked by the engine's own plan.
"""

from typing import NamedTuple
from weakref import ref

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.atomic.model.encounter import Encounter
from atomic_desktop.board.geometry.cache import Memo, owned_cache
from atomic_desktop.board.geometry.elevation import LEDGE, floor_level
from atomic_desktop.board.geometry.index import index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.grid_crossings import Ints
from atomic_desktop.board.model.spaces import DIRECTIONS, Body
from atomic_desktop.board.model.walls import Walls
from atomic_desktop.board.movement.walkability import Gait, most_under, shifted, walkability_of
from atomic_desktop.board.sight.attack_lines import LineResult
from atomic_desktop.board.sight.line_of_effect import outcomes_at

FARTHEST = 30
"""A longer range is treated as this one."""
FAR, BLOCKED = 252, 255
MY_COVER, ITS_COVER = 1, 2
BOTTOMLESS = 255
_USUAL = 10
"""The least radius of a map of shots, so that shorter ranges share one map."""
_COUNTING = np.arange(1024)
Bytes = NDArray[np.uint8]


class SpaceMap(NamedTuple):
    """A number for each Space of a box. Beyond the box, its rim repeats."""

    left: int
    top: int
    values: Bytes

    def at(self, xs: Ints, ys: Ints) -> Bytes:
        height, width = self.values.shape
        rows = _COUNTING[:height].take(ys - self.top, mode="clip")
        return self.values[rows, _COUNTING[:width].take(xs - self.left, mode="clip")]


@owned_cache(2)
def _shot_maps(owner: Walls) -> Memo[object, SpaceMap]:
    return Memo(3000)


@owned_cache(2)
def _ledge_risks(owner: Walls) -> Memo[object, SpaceMap]:
    return Memo(64)


def within(reach: int) -> int:
    """The highest code from `shots` that is within this range."""
    return 4 * min(reach, FARTHEST) + 3


def shots(encounter: Encounter, target: Body, user: Body, reach: int) -> SpaceMap:
    """A code for each Space that the user might stand on: 4 x the distance, plus Cover flags.

    The code is `BLOCKED` without a line of effect, and `FAR` beyond the map's radius. The lines are
    drawn from the target, so a low wall or a window gives only `MY_COVER`. Other Cover works both
    ways.
    """
    board, openings = encounter.board, encounter.settings.openings_give_cover
    # Which of a large target's Spaces are in range decides its lines.
    radius = min(max(reach, _USUAL if target.size == 1 else 1), FARTHEST)
    key = ref(index_of(board)), target, user.size, user.altitude, radius, openings
    maps = _shot_maps(board.walls)
    return maps.get(key) or maps.keep(key, _shot_map(board, target, user, radius, openings))


def _shot_map(board: Board, target: Body, user: Body, radius: int, openings: bool) -> SpaceMap:
    x, y, size, altitude = target
    left, top = max(x - radius, 0), max(y - radius, 0)
    width = min(x + size + radius, board.width) - left
    height = min(y + size + radius, board.height) - top
    ys, xs = np.mgrid[top : top + height, left : left + width]
    outcomes = outcomes_at(
        board,
        target,
        np.column_stack([xs.ravel(), ys.ravel()]),
        radius,
        openings,
        user.altitude + user.size,
    ).reshape(height, width)
    floors = board.heights.window(left, top, width, height).astype(np.intp)
    above = np.where(floors == CHASM, 0, floors) + user.altitude
    above -= floor_level(board, target) + altitude
    beyond = np.maximum(np.maximum(xs - x, ys - y), above) - size + 1
    away = np.maximum(np.maximum(x - xs, y - ys), np.maximum(beyond, 1 - above - user.size))
    cover = MY_COVER * (outcomes > LineResult.CLEAR) + ITS_COVER * (
        outcomes > LineResult.LOW_BARRIER
    )
    rim = user.size
    values = np.full((height + 2 * rim, width + 2 * rim), FAR, np.uint8)
    near = np.where(away <= radius, 4 * np.maximum(away, 0) + cover, FAR)
    values[rim:-rim, rim:-rim] = np.where(outcomes <= LineResult.OPENING, near, BLOCKED)
    return SpaceMap(left - rim, top - rim, ~most_under(~values, rim, rim, 0))


def ledge_risk(board: Board, body: Body, radius: int, push: int) -> SpaceMap | None:
    """The longest fall that a push could cause a walker, around this body. None on a flat map."""
    if not board.heights.tiles:
        return None
    push = min(push, 8)
    area = index_of(board).around(body, radius + push)
    risks, key = _ledge_risks(board.walls), (ref(area), body.size, push)
    if known := risks.get(key):
        return known
    steps = np.frombuffer(walkability_of(area, Gait(body.size, False, jumps=True)).steps, np.uint8)
    over_railings = walkability_of(area, Gait(body.size, True))
    levels = over_railings.levels
    worst = np.zeros(levels.shape, np.int16)
    for bit, (dx, dy) in enumerate(DIRECTIONS):
        legal = steps.reshape(levels.shape) >> bit & 1
        over = np.frombuffer(over_railings.steps, np.uint8).reshape(levels.shape) >> bit & 1
        there = shifted(levels, dx, dy, 0)
        drop = np.where(there == CHASM, BOTTOMLESS, levels - there)
        fall = np.zeros_like(worst)
        for _ in range(push):
            fall = np.where(drop >= LEDGE, over * drop, legal * shifted(fall, dx, dy, 0))
        worst = np.maximum(worst, fall)
    return risks.keep(key, SpaceMap(area.box.x, area.box.y, worst.astype(np.uint8)))


def fall_from(board: Board, body: Body, push: int) -> int:
    space_map = ledge_risk(board, body, 0, push)
    return (
        int(space_map.values[body.y - space_map.top, body.x - space_map.left]) if space_map else 0
    )
