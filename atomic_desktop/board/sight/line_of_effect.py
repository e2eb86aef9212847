"""Line of effect: whether one character can attack another, and whether there is Cover."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

import numpy as np

from atomic_desktop.board.geometry.cache import Memo
from atomic_desktop.board.geometry.cubes import feet
from atomic_desktop.board.geometry.elevation import floor_level
from atomic_desktop.board.geometry.index import IndexedArea, index_of
from atomic_desktop.board.model.board import CHASM, Board
from atomic_desktop.board.model.grid_crossings import Ints
from atomic_desktop.board.model.spaces import Body, Point, Space
from atomic_desktop.board.sight.attack_lines import LineResult, Traced, trace

Verdict = Literal["clear", "cover", "blocked"]
Cause = Literal[
    "", "one_line", "centre_line", "opening", "low_barrier", "both_lines", "inside_barrier"
]

_MEANINGS: dict[int, tuple[Verdict, Cause]] = {
    LineResult.CLEAR: ("clear", ""),
    LineResult.LOW_BARRIER: ("cover", "low_barrier"),
    LineResult.CENTRE_LINE: ("cover", "centre_line"),
    LineResult.ONE_LINE: ("cover", "one_line"),
    LineResult.OPENING: ("cover", "opening"),
    LineResult.SLIT: ("blocked", "both_lines"),
    LineResult.BOTH_LINES: ("blocked", "both_lines"),
    LineResult.INSIDE_BARRIER: ("blocked", "inside_barrier"),
}
_VERDICTS = np.array([_MEANINGS[outcome][0] for outcome in LineResult], object)


class AttackLine(NamedTuple):
    start: Point
    end: Point
    impeded: bool


@dataclass(frozen=True, slots=True)
class LineOfEffect:
    verdict: Verdict
    lines: tuple[AttackLine, ...]
    """Two, or none within one Space."""
    cause: Cause
    centres_see: bool
    from_space: Space
    to_space: Space


def line_of_effect(
    board: Board, a: Body, b: Body, *, reach: int | None = None, openings: bool = False
) -> LineOfEffect:
    """The best line between the bodies' Spaces: of the pairs in reach, or else of all."""
    lines: Memo[object, LineOfEffect] = index_of(board).lines
    key = a, b, reach if a.size + b.size > 2 else None, openings
    if known := lines.get(key):
        return known
    best: tuple[int, LineOfEffect] | None = None
    for _, pairs, traced in trace_pairs(board, a, b, reach, openings):
        pair = int(traced.outcomes.argmin())
        outcome = int(traced.outcomes[pair])
        if best is None or outcome < best[0]:
            best = outcome, _described(pairs, traced, pair)
        if outcome == LineResult.CLEAR:
            break
    assert best is not None
    lines.keep(key, best[1])
    return best[1]


def verdicts(
    board: Board,
    a: Body,
    spaces: Sequence[Space],
    *,
    reach: int | None = None,
    openings: bool = False,
) -> list[Verdict]:
    """The verdict against a character of one Space, on the floor of each of these."""
    if not spaces:
        return []
    targets = np.fromiter(chain.from_iterable(spaces), np.intp).reshape(-1, 2)
    found: list[Verdict] = _VERDICTS[outcomes_at(board, a, targets, reach, openings)].tolist()
    return found


def outcomes_at(
    board: Board, a: Body, targets: Ints, reach: int | None, openings: bool, top: int = 1
) -> Ints:
    """Each verdict’s `LineResult`. `targets` is [Space, axis], and `top` is above their floors."""
    x, y = targets.T
    far = a.size - 1
    area = index_of(board).area(
        min(a.x, int(x.min())),
        min(a.y, int(y.min())),
        max(a.x + far, int(x.max())),
        max(a.y + far, int(y.max())),
    )
    floors = area.heights.take((y - area.box.y) * area.box.width + x - area.box.x, mode="clip")
    floors = np.where(floors == CHASM, 0, floors).astype(np.intp)
    low = feet(board, a)
    tops = np.column_stack([np.full(len(floors), low + a.size), floors + top])
    pairs = np.empty((len(targets), 2, 2), np.intp)
    pairs[:, 1] = targets

    limits = None
    if reach is not None and far:
        gaps = (a.x - x, x - a.x - far, a.y - y, y - a.y - far, low - floors, floors - low - far)
        limits = np.where(np.max(gaps, axis=0, initial=0) <= reach, reach, np.inf)
    best = np.full(len(targets), LineResult.INSIDE_BARRIER)
    for space in a.spaces:
        pairs[:, 0] = space
        wanted = best != LineResult.CLEAR
        if limits is not None:
            wanted &= abs(targets - space).max(axis=1) <= limits
        if len(at := np.flatnonzero(wanted)):
            traced = trace(area, pairs.take(at, axis=0), tops.take(at, axis=0), openings)
            best[at] = np.minimum(best[at], traced.outcomes)
    return best


def sees(board: Board, a: Body, b: Body) -> bool:
    """Whether there is a line of effect, or the centres see each other, as at an arrow slit."""
    line = line_of_effect(board, a, b)
    return line.verdict != "blocked" or line.centres_see


def distance(board: Board, a: Body, b: Body) -> int:
    """The largest of the differences in x, y and height, between their nearest Spaces."""
    ax, ay, a_size, az = a
    bx, by, b_size, bz = b
    if board.heights.tiles:
        az += floor_level(board, a)
        bz += floor_level(board, b)
    return max(
        max(ax - bx, ay - by, az - bz) - b_size + 1, max(bx - ax, by - ay, bz - az) - a_size + 1, 0
    )


def trace_pairs(
    board: Board, a: Body, b: Body, reach: int | None, openings: bool
) -> Iterator[tuple[IndexedArea, Ints, Traced]]:
    """Traces the pairs of one Space of each, in batches and the nearest first."""
    area = index_of(board).area(
        min(a.x, b.x),
        min(a.y, b.y),
        max(a.x + a.size, b.x + b.size) - 1,
        max(a.y + a.size, b.y + b.size) - 1,
    )
    pairs = _all_pairs(a.size, b.size) + np.array([a.space, b.space])
    if len(pairs) > 1:
        gaps = abs(pairs[:, 1] - pairs[:, 0])
        if reach is not None and distance(board, a, b) <= reach:
            near = gaps.max(axis=1) <= reach
            pairs, gaps = pairs[near], gaps[near]
        pairs = pairs[(gaps * gaps).sum(axis=1).argsort(kind="stable")]
    tops = [feet(board, body) + body.size for body in (a, b)]
    first = 0
    while len(batch := pairs[first : 4 * first + 16]):
        yield area, batch, trace(area, batch, np.full((len(batch), 2), tops), openings)
        first += len(batch)


@lru_cache(16)
def _all_pairs(a_size: int, b_size: int) -> Ints:
    return np.indices((a_size, a_size, b_size, b_size)).reshape(4, -1).T.reshape(-1, 2, 2)


def _described(pairs: Ints, traced: Traced, pair: int) -> LineOfEffect:
    verdict, cause = _MEANINGS[int(traced.outcomes[pair])]
    start, end = map(tuple, pairs[pair].tolist())
    *impeded, centre_impeded = traced.impeded[:, pair].tolist()
    ends = traced.points[:2, pair].tolist()
    lines = [AttackLine(tuple(a), tuple(b), hit) for (a, b), hit in zip(ends, impeded, strict=True)]
    shown = tuple(lines) if start != end else ()
    return LineOfEffect(verdict, shown, cause, not centre_impeded, start, end)
