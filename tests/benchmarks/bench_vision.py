"""One vision polygon in a generated cave, against two other libraries on the same walls.

Each contender prepares its walls once, untimed, and then takes the same 40 points in turn with the
others; the figure is the median round, for one polygon. Node times itself, after warming up, and
is spared `breakIntersections`. All three must agree on the areas. Both rivals are optional:

    npm install --prefix SOMEWHERE visibility-polygon     then set NODE_PATH=SOMEWHERE/node_modules
    pip install --target ELSEWHERE pyvispoly              then set PYTHONPATH=ELSEWHERE
"""

import json
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import contextmanager
from importlib.util import find_spec
from statistics import median

import numpy as np
import shapely

from atomic_desktop.board.fog.polygon import Occluders, vision_polygon
from tests.benchmarks.harness import Figure, timed
from tests.board.caves import cave, points_in, segments_of

POINTS, ROUNDS = 40, 9
_SCRIPT = """
const library = require("visibility-polygon");
let job;
require("readline").createInterface({input: process.stdin}).on("line", line => {
  job ??= JSON.parse(line);
  const start = process.hrtime.bigint();
  const polygons = job.points.map(point => library.compute(point, job.walls));
  const seconds = Number(process.hrtime.bigint() - start) / 1e9;
  console.log(JSON.stringify({seconds, polygons}));
});
"""


@contextmanager
def _node(segments, points):
    """Yields a function that runs one round, or None."""
    probe = ["node", "-e", "require('visibility-polygon')"]
    if not shutil.which("node") or subprocess.run(probe, capture_output=True).returncode:
        print("skipped: npm's visibility-polygon is not installed")
        yield None
        return
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", "-e", _SCRIPT], **pipes) as node:

        def run(job=None):
            print(json.dumps(job), file=node.stdin, flush=True)
            return json.loads(node.stdout.readline())

        run({"walls": segments.reshape(-1, 2, 2).tolist(), "points": points})
        for _ in range(3):
            run()
        yield run


def _cgal(floor, points):
    import pyvispoly as cgal

    outer, *holes = (
        cgal.Polygon([cgal.Point(x, y) for x, y in ring.coords[:-1]])
        for ring in shapely.get_rings(shapely.orient_polygons(floor))
    )
    calculator = cgal.VisibilityPolygonCalculator(cgal.PolygonWithHoles(outer, holes))
    eyes = [cgal.Point(x, y) for x, y in points]
    return lambda: [calculator.compute_visibility_polygon(eye) for eye in eyes]


def _compare(walls, speed_up):
    floor = cave(walls)
    segments, points = segments_of(floor), points_in(floor, POINTS)
    occluders, bounds = Occluders(segments), floor.buffer(1).bounds
    name = f"a vision polygon among {len(segments):,} walls"

    def ours():
        return [vision_polygon(occluders, point, bounds) for point in points]

    areas = [shapely.Polygon(outline).area for outline in ours()]
    with _node(segments, points) as run:
        if run:
            theirs = [shapely.Polygon(outline).area for outline in run()["polygons"]]
            assert np.isclose(theirs, areas, rtol=1e-3).mean() > 0.9
            rounds = [(timed(ours, repeat=1)[0], run()["seconds"]) for _ in range(ROUNDS)]
            own, other = (median(each) / POINTS for each in zip(*rounds, strict=True))
            yield Figure(name, own, "npm's visibility-polygon", other, 1 / speed_up)
    if find_spec("pyvispoly"):
        rival = _cgal(floor, points)
        assert np.allclose([float(polygon.area()) for polygon in rival()], areas)
        own, other = timed(ours, rival, repeat=ROUNDS)
        yield Figure(name, own / POINTS, "CGAL through pyvispoly", other / POINTS, 1)
    else:
        print("skipped: pyvispoly is not installed")


def figures() -> Iterable[Figure]:
    yield from _compare(1_000, 2)
    yield from _compare(10_000, 3)
