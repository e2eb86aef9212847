"""Generated caves with about as many walls as asked for."""

import numpy as np
import shapely


def cave(walls, seed=0):
    """One connected floor with islands of rock, as a polygon. Its walls are about a Space long."""
    side = int((walls * 2.2) ** 0.5)
    while True:
        random = np.random.default_rng(seed)
        rock = random.random((side, side)) < 0.44
        for _ in range(4):
            ring = np.pad(rock, 1, constant_values=True).astype(int)
            rock = sum(ring[y : y + side, x : x + side] for y in range(3) for x in range(3)) >= 5
        y, x = np.nonzero(~rock)
        parts = shapely.get_parts(shapely.coverage_union_all(shapely.box(x, y, x + 1, y + 1)))
        floor = shapely.make_valid(max(parts, key=lambda part: part.area))
        if shapely.get_num_coordinates(floor) - len(floor.interiors) > walls:
            break
        side += 1 + side // 40
    # Through the middles of the cells' sides, shaken, so that no two walls touch or line up.
    rings = [np.array(ring.coords) for ring in shapely.get_rings(floor)]
    rings = [(r[1:] + r[:-1]) / 2 + 1 + random.uniform(-0.15, 0.15, (len(r) - 1, 2)) for r in rings]
    return shapely.Polygon(rings[0], rings[1:])


def segments_of(polygon):
    rings = [np.array(ring.coords) for ring in shapely.get_rings(polygon)]
    return np.concatenate([np.hstack([ring[:-1], ring[1:]]) for ring in rings])


def points_in(polygon, count, seed=0):
    random, (left, top, right, bottom) = np.random.default_rng(seed), polygon.bounds
    points = random.uniform((left, top), (right, bottom), (count * 10, 2))
    return [tuple(p) for p in points[shapely.contains_xy(polygon, *points.T)][:count].tolist()]
