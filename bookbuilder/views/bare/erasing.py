"""Turns paint into holes. On paper a white stroke hides what is under it; on a clear ground it must cut that away."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from bookbuilder.art import paths
from bookbuilder.art.artwork import enclosed, polygons
from bookbuilder.art.paths import POINTS, points_of
from bookbuilder.base.geometry import Box, Point, distance
from bookbuilder.base.lines import on_cubic
from bookbuilder.marks.marks import MITER_LIMIT, Group, Mark, Path

_FLATNESS = 0.02  # points that a chord may stray from its curve


def _lines(path: Path) -> Iterator[list[Point]]:
    """A path as lines of straight steps, in points. One that is closed ends where it began."""
    points, line = map(path.at.point, points_of(path.data.numbers)), list[Point]()
    for step in path.data.steps:
        own = list(islice(points, POINTS[step]))
        if step == "m" and line:
            yield line
            line = []
        if step == "c":
            cubic, chords = [line[-1], *own], 2 + int((distance(line[-1], own[2]) / _FLATNESS) ** 0.5 / 2)
            own = [on_cubic(cubic, (n + 1) / chords) for n in range(chords)]
        line += own or line[:1]
    yield line


def _area(path: Path) -> BaseGeometry:
    """The area that a path's stroke covers, or its fill if it has no stroke."""
    if not (pen := path.stroke):
        return enclosed([[(point,) for point in line] for line in _lines(path)], np.identity(3))
    lines = [shapely.LineString(line) for line in _lines(path) if len(line) > 1]
    cap, join = pen.cap.replace("butt", "flat"), pen.join.replace("miter", "mitre")
    style = {"cap_style": cap, "join_style": join, "mitre_limit": MITER_LIMIT, "quad_segs": 12}
    return shapely.union_all([line.buffer(pen.width / 2, **style) for line in lines])  # type: ignore[arg-type]


def cut_from(marks: list[Mark], hole: Path, sheet: Box) -> Mark:
    """The marks with a hole, made by a clipping path, which drawing programs keep better than they do a mask."""
    rest = shapely.orient_polygons((shapely.box(*sheet) - _area(hole)).simplify(_FLATNESS))
    rings = (shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(polygons(rest)))
    return Group(marks, clip=paths.combined(paths.polygon(ring[:-1]) for ring in rings))
