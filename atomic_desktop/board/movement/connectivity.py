"""Which Spaces can be reached at all. On a huge map this is far quicker than a search."""

import numpy as np
from numpy.typing import NDArray

from atomic_desktop.board.model.grid_crossings import AXES, Ints, Mask
from atomic_desktop.board.model.spaces import DIRECTIONS


def connected(steps: NDArray[np.uint8], width: int, start: int, barred: list[int]) -> Mask:
    """The Spaces that `start` is joined to. `steps` is as in `Walkability`."""
    steps = steps.copy()
    steps[barred] = 0
    two_way, one_way = [], []
    for dx, dy in AXES:
        if (offset := dy * width + dx) < 0:
            dx, dy, offset = -dx, -dy, -offset
        forth = (steps[: max(len(steps) - offset, 0)] & 1 << DIRECTIONS.index((dx, dy))) > 0
        back = (steps[offset:] & 1 << DIRECTIONS.index((-dx, -dy))) > 0
        two_way.append((forth & back, offset))
        for first, change in (
            (np.flatnonzero(forth > back), offset),
            (
                np.flatnonzero(back > forth) + offset,
                -offset,
            ),
        ):
            one_way.append(np.stack([first, first + change]))

    # Runs along a row are joined first, as that needs no pointers.
    runs = np.concatenate([[0], (~two_way[0][0]).cumsum()])
    joints = []
    for joined, offset in two_way[1:]:
        here, there = runs[: len(joined)], runs[offset:]
        repeated = joined[:-1] & (here[1:] == here[:-1]) & (there[1:] == there[:-1])
        joined[1:] &= ~repeated
        joints.append(np.stack([here[joined], there[joined]]))
    groups = _groups(int(runs[-1]) + 1, np.concatenate(joints, axis=1))[runs]

    reached = np.zeros(len(steps), bool)
    reached[groups[start]] = True
    above, below = groups[np.concatenate(one_way, axis=1)]
    while len(new := below[reached[above] & ~reached[below]]):
        reached[new] = True
    found: Mask = reached[groups]
    found[barred] = False
    return found


def _groups(count: int, joints: Ints) -> Ints:
    """For each of `count` nodes, the lowest node in its connected component."""
    lowest = np.arange(count)
    a, b = joints
    while len(a):
        np.minimum.at(lowest, np.maximum(a, b), np.minimum(a, b))
        while (lowest != (further := lowest[lowest])).any():
            lowest = further
        a, b = lowest[a], lowest[b]
        a, b = a[a != b], b[a != b]
    return lowest
