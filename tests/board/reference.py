"""The rules of the board, read word for word and worked out slowly, to check the quick way."""

import math
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, pairwise, product

from shapely import LineString, MultiPoint, Point, Polygon, box

from atomic_desktop.board.model.board import CHASM, Ground
from atomic_desktop.board.model.spaces import DIRECTIONS

INSET = 1 / 1024


def centre(space):
    return space[0] + 0.5, space[1] + 0.5


def barriers(board, *kinds):
    found = [LineString([w.a, w.b]) for w in board.walls if w.kind in kinds and w.a != w.b]
    if "wall" in kinds:
        found += [LineString([d.a, d.b]) for d in board.doors if not d.open and d.a != d.b]
        found += [Polygon(prop.outline) for prop in board.props if prop.solid]
    return found


def touches(shape, things):
    return bool(things) and shape.intersects(things).any()


def verdict(board, a, b, openings=True):
    """Between two different Spaces of a flat map."""
    opaque = barriers(board, "wall")
    if any(touches(Point(centre(space)), opaque) for space in (a, b)):
        return "blocked"
    corners = {
        (x + dx, y + dy): (x, y)
        for x, y in (a, b)
        for dx, dy in product([INSET, 1 - INSET], repeat=2)
    }
    if a[0] == b[0] or a[1] == b[1]:
        pairs = [pair for pair in combinations(corners, 2) if corners[pair[0]] != corners[pair[1]]]
        edges = sorted(pairs, key=lambda pair: math.dist(*pair))[:2]
    else:
        hull = MultiPoint(list(corners)).convex_hull.exterior.coords
        edges = [(p, q) for p, q in pairwise(hull) if corners[p] != corners[q]]

    def slid(corner):
        middle = centre(corners[corner])
        spoke = LineString([middle, corner])
        hits = [spoke.intersection(thing) for thing in opaque if spoke.intersects(thing)]
        if not hits:
            return corner
        length = max(min(hit.distance(Point(middle)) for hit in hits) / math.sqrt(2) - INSET, 0)
        return [m + math.copysign(length, c - m) for m, c in zip(middle, corner, strict=True)]

    lines = [LineString([slid(p), slid(q)]) for p, q in edges]
    between = LineString([centre(a), centre(b)])
    impeded = sum(touches(line, opaque) for line in lines)
    if impeded == 2:
        return "cover" if openings and between.distance(opaque).min() > 1 / 8 else "blocked"
    near = box(b[0] - 1, b[1] - 1, b[0] + 2, b[1] + 2)
    crossings = [
        line.intersection(low) for line in lines for low in barriers(board, "window", "low")
    ]
    low = any(near.distance(crossing) < 1e-9 for crossing in crossings)
    return "cover" if impeded or touches(between, opaque) or low else "clear"


def stepper(board, mover):
    """Gives a function from a state and a direction to a cost and the next state, or None.

    A state is a Space, the odd diagonal, and the height of the mover's feet.
    """
    body, flies = mover.body, mover.flies
    things = barriers(board, "wall", "window", *([] if flies else ["low"]))
    slow = {Ground.DIFFICULT} if mover.swims else {Ground.DIFFICULT, Ground.WATER}
    blocked = mover.blocked.difference(body.spaces)

    @cache
    def cut(a, b):
        return touches(LineString([centre(a), centre(b)]), things)

    def level(x, y):
        return max(board.heights[space] for space in body.at((x, y)).spaces)

    @cache
    def cost(state, direction):
        ((x, y), odd, height), (dx, dy) = state, direction
        spaces = body.at((x + dx, y + dy)).spaces
        inner = [(a, b) for a, b in combinations(spaces, 2) if math.dist(a, b) < 1.5]
        if (
            any(not (0 <= sx < board.width and 0 <= sy < board.height) for sx, sy in spaces)
            or blocked.intersection(spaces)
            or any(cut((sx - dx, sy - dy), (sx, sy)) for sx, sy in spaces)
            or any(cut(a, b) for a, b in inner)
        ):
            return None
        price = 2 if dx and dy and odd and mover.alternate_diagonals else 1
        onward = (x + dx, y + dy), odd ^ bool(dx and dy and mover.alternate_diagonals)
        here, there = level(x, y), level(x + dx, y + dy)
        if flies and (body.altitude or height != here or abs(there - here) >= 2):
            return price + max(there - height, 0), (*onward, max(there, height))
        if flies:
            return price, (*onward, there)
        if here == CHASM or (there == CHASM and not mover.jumps):
            return None
        pinched = dx and dy and min(level(x + dx, y), level(x, y + dy)) >= max(here, there) + 2
        ledge = there - here >= 2 or (here - there >= 2 and not mover.jumps)
        if (pinched or ledge) and not mover.climbs:
            return None
        price += any(board.ground[s] in slow and board.heights[s] != CHASM for s in spaces)
        return price + (there - here if there - here >= 2 else 0), (*onward, there)

    return cost


def start(board, mover):
    floor = max(board.heights[space] for space in mover.body.spaces)
    height = mover.body.altitude + (0 if floor == CHASM else floor)
    return mover.body.space, mover.odd_diagonal, height


def last_rise(board, mover, state):
    """Nobody hovers in a chasm, below height 0."""
    space, _, height = state
    chasm = all(board.heights[each] == CHASM for each in mover.body.at(space).spaces)
    return max(-height, 0) if chasm and mover.flies else 0


def costs(board, mover):
    """Of every Space where it may stop."""
    cost_of = stepper(board, mover)
    best = {}
    waiting = [(0, start(board, mover))]
    while waiting:
        total, state = heappop(waiting)
        if state in best:
            continue
        best[state] = total
        for direction in DIRECTIONS:
            if step := cost_of(state, direction):
                heappush(waiting, (total + step[0], step[1]))
    stops = [(total + last_rise(board, mover, state), state[0]) for state, total in best.items()]
    return {
        space: total
        for total, space in sorted(stops, reverse=True)
        if not total or (mover.occupied | mover.blocked).isdisjoint(mover.body.at(space).spaces)
    }
